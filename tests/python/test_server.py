"""The example server, as a real process on loopback with a database of its own."""

import itertools
import json
import os
import re
import signal
import sqlite3
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import httpx
import jsonschema
import pytest

import shutthebox as stb

ROOT = Path(__file__).resolve().parents[2]
# No shut box ends it early, so that every match has both players' turns.
FORMAT = {"kind": "rounds", "count": 2, "shut_wins": False}
ROLL = {"kind": "roll", "dice": 2}
MOST_BODY_BYTES = 4 * 2**20


class Server:
    def __init__(self, folder):
        self.database = folder / "matches.sqlite"

    def start(self, *command):
        command = command or [sys.executable, "examples/server/serve.py", "--port", "0", "--database", self.database]
        self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, start_new_session=True)
        urls = (re.fullmatch(r"Serving on (http://127\.0\.0\.1:\d+/)\n", line) for line in self.process.stdout)
        self.http = httpx.Client(base_url=next(filter(None, urls))[1], trust_env=False, timeout=60)

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.http.close()

    def stored(self):
        with closing(sqlite3.connect(self.database)) as connection:
            return list(connection.iterdump())


class Client:
    """A player, who keeps the text of every reply."""

    def __init__(self, server, token=None):
        self.server, self.heard = server, []
        self.token = token or server.http.post("/players").json()["token"]

    def send(self, method, path, body=None):
        reply = self.server.http.request(method, path, json=body, headers={"Authorization": f"Bearer {self.token}"})
        self.heard.append(f"{reply.headers.multi_items()} {reply.text}")
        return reply

    def ask(self, method, path, body=None):
        reply = self.send(method, path, body)
        assert reply.is_success, reply.text
        return reply.json()

    def refused(self, method, path, body=None):
        before = self.server.stored()
        reply = self.send(method, path, body)
        assert self.server.stored() == before
        assert list(reply.json()) == ["code", "message", "reason", "details"]
        return reply.status_code, reply.json()["reason"] or reply.json()["code"]

    def follow_the_hint(self, match):
        hint = self.ask("GET", f"{match}/hint")
        return self.ask("POST", f"{match}/moves", {"step": hint["step"], "action": hint["choices"][0]["action"]})


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    server.start()
    yield server
    server.kill()


@pytest.fixture
def table(server):
    """Two seated players and the path of their match."""
    first, second = Client(server), Client(server)
    match = "/matches/" + first.ask("POST", "/matches", {"format": FORMAT})["id"]
    assert second.ask("POST", f"{match}/join")["seat"] == 1
    return first, second, match


def at_once(*calls):
    barrier = threading.Barrier(len(calls))

    def wait_and_call(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(wait_and_call, calls))


def test_two_clients_play_to_the_end_across_a_restart_and_learn_no_secret(server, table):
    *clients, match = table
    view, events, restarted = clients[0].ask("GET", match), [], False
    while view["position"]["phase"] != "over":
        assert view["save"] is None
        mover, other = clients[view["position"]["player"]], clients[1 - view["position"]["player"]]
        if mover is clients[1] and not restarted:
            server.kill()
            server.start()
            restarted = True
        seen = other.ask("GET", match)
        assert (seen["position"], seen["events"]) == (view["position"], events)
        assert other.refused("POST", f"{match}/moves", {"step": view["step"], "action": ROLL}) == (409, "out_of_turn")
        view = mover.follow_the_hint(match)
        events += view["events"]
    assert restarted

    game = stb.Game.from_json(view["save"])
    assert (stb.to_data(game.position), stb.to_data(game.history)) == (view["position"], events)
    assert [player.loss for player in stb.review(game).players] == [0, 0]
    assert view["save"]["seed"] in mover.heard.pop()
    for client, rival in (clients, reversed(clients)):
        heard = "\n".join(client.heard)
        assert not any(secret in heard for secret in (view["save"]["seed"], "seed", rival.token))
        assert client.ask("GET", match)["save"] == view["save"]
        assert client.refused("POST", f"{match}/moves", {"step": view["step"], "action": ROLL}) == (422, "game_over")
        assert client.token not in "".join(server.stored())
    assert stat.S_IMODE(server.database.stat().st_mode) == 0o600


def test_a_wrong_token_or_a_stranger_changes_nothing(server, table):
    first, _, match = table
    move = {"step": 0, "action": ROLL}
    requests = [("GET", match), ("GET", f"{match}/hint"), ("POST", f"{match}/moves", move)]
    for request in [*requests, ("POST", f"{match}/join"), ("POST", "/matches", {}), ("POST", "/records", {})]:
        assert Client(server, first.token[:-1]).refused(*request) == (401, "wrong_token")
    assert server.http.post(f"{match}/moves", json=move).status_code == 401
    stranger = Client(server)
    for request in requests:
        assert stranger.refused(*request) == (403, "not_seated")
    assert stranger.refused("POST", f"{match}/join") == (409, "match_full")
    assert first.refused("GET", "/matches/none") == (404, "no_such_match")
    assert first.ask("GET", match)["step"] == 0


def test_a_repeated_request_changes_nothing(server, table):
    first, second, match = table
    roll = {"step": 0, "action": ROLL}
    first.ask("POST", f"{match}/moves", roll)
    assert first.refused("POST", f"{match}/moves", roll) == (409, "wrong_step")
    # After the answer, the same roll would be legal again.
    assert first.follow_the_hint(match)["position"]["actions"] == [ROLL]
    assert first.refused("POST", f"{match}/moves", roll) == (409, "wrong_step")
    before = server.stored()
    assert [client.ask("POST", f"{match}/join")["seat"] for client in (first, second)] == [0, 1]
    assert sorted(server.stored()) == sorted(before)


def test_of_moves_at_once_one_is_played(table):
    *clients, match = table
    view = clients[0].ask("GET", match)
    while view["position"]["phase"] != "over":
        mover = clients[view["position"]["player"]]
        moves = [{"step": view["step"], "action": action} for action in (view["position"]["actions"] * 4)[:4]]
        replies = at_once(*(lambda move=move, by=mover: by.send("POST", f"{match}/moves", move) for move in moves))
        assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
        (played,) = (reply.json() for reply in replies if reply.is_success)
        assert mover.ask("GET", f"{match}?since={view['step']}") == played
        view = played


def test_of_players_who_join_at_once_one_gets_the_seat(server):
    match = "/matches/" + Client(server).ask("POST", "/matches", {})["id"]
    clients = [Client(server) for _ in range(4)]
    replies = at_once(*(lambda client=client: client.send("POST", f"{match}/join") for client in clients))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]


def test_an_illegal_move_gets_the_librarys_own_error(table):
    first, _, match = table
    position = stb.Position.from_json(first.ask("POST", f"{match}/moves", {"step": 0, "action": ROLL})["position"])
    move = {"step": 1, "action": {"kind": "shut", "tiles": [7, 8]}}
    assert first.refused("POST", f"{match}/moves", move) == (422, "wrong_sum")
    with pytest.raises(stb.IllegalMoveError) as caught:
        position.shut([7, 8])
    assert first.send("POST", f"{match}/moves", move).json() == stb.to_data(caught.value)


@pytest.mark.parametrize(
    ("path", "body", "why"),
    [
        ("/matches", {"seed": 7}, "bad_request"),
        ("/matches", {"rules": "clasic"}, "unknown_name"),
        ("/matches", {"rules": {"dice": 9}}, "option_out_of_range"),
        ("/matches", {"rules": "three_hundred"}, "too_many_boxes"),
        ("/matches", {"bot": "perfect"}, "no_such_bot"),
        ("/matches", {"skill": 0.5}, "no_such_bot"),
        ("/matches", {"bot": "expert", "skill": 2}, "invalid_argument"),
        ("/matches", {"bot": "hard", "skill": 0.5}, "invalid_argument"),
        ("/matches", {"format": {"kind": "rounds", "limit": 10**9}}, "too_many_rounds"),
        ("{}/moves", {"action": ROLL}, "bad_request"),
        ("{}/moves", {"step": False, "action": ROLL}, "bad_request"),
        ("{}/moves", {"step": 0, "action": ROLL | {"faces": [6, 6]}}, "unreadable"),
        ("{}/moves", {"step": 0, "action": {}}, "unreadable"),
        ("/records", {"shutthebox": "records", "version": 9}, "newer_version"),
        ("/records", [], "bad_request"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(table, path, body, why):
    first, _, match = table
    assert first.refused("POST", path.format(match), body) == (422, why)


@pytest.mark.parametrize(
    "text", [" ", "{", '{"\\ud800":1}', '{"rules":"\\ud800"}', '{"rules":{"dice":1e999}}', "[" * 9999]
)
def test_broken_json_is_refused(server, text):
    headers = {"Authorization": f"Bearer {Client(server).token}", "Content-Type": "application/json"}
    reply = server.http.post("/matches", content=text, headers=headers)
    assert (reply.is_client_error, list(reply.json())) == (True, ["code", "message", "reason", "details"])


@pytest.mark.parametrize("path", ["/records", "/players"])
@pytest.mark.parametrize(
    ("header", "sent"),
    [
        (("Content-Length", str(MOST_BODY_BYTES + 1)), b""),
        (("Transfer-Encoding", "chunked"), b"%x\r\n%b" % (10 * MOST_BODY_BYTES, b" " * (MOST_BODY_BYTES + 1))),
    ],
    ids=["with a length", "in chunks"],
)
def test_a_large_body_is_refused_before_the_rest_of_it_is_sent(server, path, header, sent):
    token, before = Client(server).token, server.stored()
    with closing(HTTPConnection("127.0.0.1", server.http.base_url.port, timeout=60)) as connection:
        connection.putrequest("POST", path)
        connection.putheader("Authorization", f"Bearer {token}")
        connection.putheader(*header)
        connection.endheaders(sent)
        reply = connection.getresponse()
        refusal = json.load(reply)
    assert (reply.status, refusal["code"], refusal["details"]) == (413, "body_too_large", {"most": MOST_BODY_BYTES})
    assert server.stored() == before


@pytest.mark.parametrize("in_chunks", [False, True])
def test_the_most_records_fit_in_a_body_of_just_the_limit(server, in_chunks):
    tiles = list(range(1, 25))
    rules = {"tiles": tiles, "dice": 4, "one_die_after": tiles[1:]}
    losing = itertools.islice(itertools.combinations(range(4, 25), 16), 5000)
    best = [{"rules": rules | {"losing_totals": it}, "format": "rounds", "score": 300, "open": tiles} for it in losing]
    records = stb.Records.from_json(json.dumps({"shutthebox": "records", "version": 2, "records": best}))
    body = json.dumps(stb.to_data(records)).encode().ljust(MOST_BODY_BYTES)
    headers = {"Authorization": f"Bearer {Client(server).token}", "Content-Type": "application/json"}
    reply = server.http.post("/records", content=iter([body]) if in_chunks else body, headers=headers)
    assert (len(records), len(body), reply.status_code) == (5000, MOST_BODY_BYTES, 200)
    assert stb.Records.from_json(reply.text) == records


def test_experts_of_a_skill_and_hints_at_a_table_too_large_to_solve(server):
    player, format = Client(server), stb.Format.rounds(5, 4, False)
    view = player.ask("POST", "/matches", {"format": stb.to_data(format), "bot": "expert", "skill": 0.3})
    match, advisor = f"/matches/{view['id']}", stb.Advisor(None, format)
    while view["save"] is None:
        advice = stb.to_data(advisor.explain(view["position"]))
        expected = {"step": view["step"], "unit": "share", "exact": False, "choices": advice}
        assert player.ask("GET", f"{match}/hint") == expected
        view = player.follow_the_hint(match)
    game, bot = stb.Game.from_json(view["save"]), stb.Bot("expert", None, format, skill=0.3)
    assert game.history == stb.play(stb.Game(None, format, seed=game.seed), [advisor, bot, bot, bot]).history
    assert view["skill"] == 0.3


def test_a_match_with_a_limit_is_played_to_it(server):
    player = Client(server)
    view = player.ask(
        "POST", "/matches", {"format": {"kind": "rounds", "limit": 250, "shut_wins": False}, "bot": "hard"}
    )
    while view["save"] is None:
        view = player.follow_the_hint(f"/matches/{view['id']}")
    assert max(view["position"]["scores"]) >= 250


def test_a_match_against_a_bot_and_records_between_devices(server):
    phone = Client(server)
    view = phone.ask("POST", "/matches", {"rules": "odds", "format": "duel", "bot": "hard"})
    match = f"/matches/{view['id']}"
    assert Client(server).refused("POST", f"{match}/join") == (409, "match_full")
    while view["save"] is None:
        assert view["position"]["player"] == 0
        view = phone.follow_the_hint(match)
    expected, offline = stb.Records(), [stb.Records() for _ in range(4)]
    expected.add(stb.Game.from_json(view["save"]))
    for records, rules in zip(offline, ["classic", "classic", "evens", "ten"], strict=True):
        records.add(stb.play(stb.Game(rules), "easy"))
        expected.merge(records)

    laptop = Client(server, phone.token)
    at_once(*(lambda records=records: laptop.ask("POST", "/records", stb.to_data(records)) for records in offline))
    nothing = stb.to_data(stb.Records())
    assert stb.Records.from_json(phone.ask("POST", "/records", nothing)) == expected
    assert Client(server).ask("POST", "/records", nothing) == nothing
    assert stb.Records.from_json(laptop.ask("GET", "/records")) == expected
    assert laptop.ask("POST", "/matches")["free_seats"] == 1


def test_each_step_of_the_bots_comes_with_its_position(server):
    player, format = Client(server), stb.Format.rounds(2, 3, False, handicap=[5, 0, 0])
    view = player.ask("POST", "/matches", {"rules": "arithmetic", "format": stb.to_data(format), "bot": "easy"})
    told = {}
    while view["save"] is None:
        view = player.follow_the_hint(f"/matches/{view['id']}")
        told |= {it["step"]: it["position"] for it in [*view["on_the_way"], view]}
    saved, expected = stb.Game.from_json(view["save"]), {}
    game = stb.Game("arithmetic", format, seed=saved.seed)
    for event in stb.to_data(saved.history):
        if event["kind"] != "turn_end":
            game.roll(len(event["faces"])) if event["faces"] else game.shut(event["tiles"])
            expected[len(game.history)] = stb.to_data(game.position)
    assert told == expected


def test_every_option_starts_a_match_and_the_last_matches_are_listed(server):
    player, options = Client(server), server.http.get("/options").json()
    presets = [it["name"] for it in options["presets"]]
    assert presets == [name for name in stb.PRESETS if name not in ("twenty", "three_hundred")]
    wanted = [{"rules": name} for name in presets] + [{"bot": level} for level in options["bots"]]
    ids = [player.ask("POST", "/matches", it)["id"] for it in wanted]
    assert [it["id"] for it in player.ask("GET", "/overview")["matches"]] == ids[::-1][:20]
    assert Client(server).ask("GET", "/overview") == {"records": [], "matches": []}


def test_the_openapi_describes_the_errors_that_are_sent(tmp_path):
    server = Server(tmp_path)
    server.start()
    try:
        player, described = Client(server), server.http.get("/openapi.json").json()
        replies = [player.send("POST", "/matches", body) for body in ({"seed": 7}, {"rules": "clasic"})]
        replies.append(server.http.post("/matches"))
        server.database.write_bytes(b"not a database" * 100)
        replies.append(player.send("POST", "/matches"))
    finally:
        server.kill()
    assert [it.status_code for it in replies] == [422, 422, 401, 500]
    refusal = described["components"]["schemas"]["Refusal"]
    for reply in replies:
        jsonschema.validate(reply.json(), refusal | {"additionalProperties": False})
    for operation in (it for path in described["paths"].values() for it in path.values()):
        errors = {code: it["content"] for code, it in operation["responses"].items() if not code.startswith("2")}
        body = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
        assert errors == {"4XX": body, "5XX": body}


def as_far_as(released, data):
    """The data without the fields that were added since the release."""
    if isinstance(released, dict):
        return {name: as_far_as(value, data[name]) for name, value in released.items()}
    return data


def test_a_database_of_the_last_release_opens_whole_and_plays_on(tmp_path):
    """The release's own code wrote the database, and the views and records that it then gave."""
    stored = json.loads((ROOT / "tests/python/stored/server-b7f7a71.json").read_text())
    server = Server(tmp_path)
    with closing(sqlite3.connect(server.database)) as connection:
        connection.executescript("\n".join(stored["database"]))
    server.start()
    try:
        players = [Client(server, token) for token in stored["tokens"]]
        overview = players[0].ask("GET", "/overview")
        assert {it["id"] for it in overview["matches"]} == {it["id"] for it in stored["views"]}
        assert [it["score"] for it in overview["records"]] == [it["score"] for it in stored["records"]["records"]] != []
        assert stb.Records.from_json(players[0].ask("GET", "/records")) == stb.Records.from_json(stored["records"])
        for released in stored["views"]:
            match = f"/matches/{released['id']}"
            view = players[0].ask("GET", match)
            assert as_far_as(released, view) == released
            if view["free_seats"]:
                players[1].ask("POST", f"{match}/join")
            while view["save"] is None:
                view = players[view["position"]["player"]].follow_the_hint(match)
    finally:
        server.kill()


def test_make_starts_it(tmp_path):
    server = Server(tmp_path)
    # The package that these tests run on is built already.
    server.start("make", "--old-file=develop", "server", "PORT=0", f"DATABASE={server.database}")
    try:
        assert Client(server).ask("POST", "/matches", {})["position"] == stb.to_data(stb.Position("classic", "rounds"))
    finally:
        server.kill()
