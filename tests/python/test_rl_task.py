"""Action numbers and observation layouts are frozen, so they are written out here from the manual."""

import copy
import itertools
import pickle
import random

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

CLASSIC_MOVES = """
    9 8 7 6 5 4 3 2 1
    39 29 19 48 38 28 18 57 47 37 27 17 56 46 36 26 16 45 35 25 15 34 24 14 23 13 12
    129 138 128 147 237 137 127 156 246 146 236 136 126 345 245 145 235 135 125 234 134 124 123
    1236 1245 1235 1234
"""
RULES = {
    "classic": stb.Rules(),
    "jackpot": stb.Rules.preset("jackpot"),
    "digits": stb.Rules.preset("digits"),
    "gappy": stb.Rules([2, 3, 7, 11], losing_totals=[5]),
    "one die": stb.Rules(4, dice=1),
    "faces": stb.Rules(5, moves="face_or_sum"),
    "three dice": stb.Rules(6, dice=3, sides=3, one_die="never"),
    "faces of three dice": stb.Rules(4, dice=3, sides=3, moves="face_or_sum"),
}
SEATS = [
    (stb.Format.solo(), 0),
    (stb.Format.duel(), 0),
    (stb.Format.duel(), 1),
    (stb.Format.rounds(2), 1),
    (stb.Format.rounds(3, 3, shut_wins=False), 1),
]


def canonical(move):
    return len(move), [-tile for tile in reversed(move)]


def result_of(game, seat):
    return 0 if not game.winners else -1 if seat not in game.winners else int(len(game.winners) == 1)


def leads_of(game, seat):
    players = game.format.players
    return [game.scores[(seat + ahead) % players] - game.scores[seat] for ahead in range(1, players)]


def one_hot(value, size):
    return [int(value == place) for place in range(1, size + 1)]


def manual_vector(game, seat):
    rules, format = game.rules, game.format
    faces = sorted(game.faces or []) if game.player == seat else []
    bits = [tile in game.boxes[seat] for tile in rules.tiles] + one_hot(sum(faces), rules.dice * rules.sides)
    if rules.moves == "face_or_sum":
        for face in faces + [0] * (rules.dice - len(faces)):
            bits += one_hot(face, rules.sides)
    bits.append(game.is_over)
    if format.players > 1:
        bits += [result_of(game, seat) == 1, result_of(game, seat) == -1, *one_hot(seat + 1, format.players)]
    if format.kind == "duel":
        bits += [tile in game.boxes[1 - seat] for tile in rules.tiles] + [game.finished[1 - seat]]
    if format.kind == "rounds":
        bits += one_hot(game.round, format.count)
        width = (format.count * rules.worst_score).bit_length()
        for lead in leads_of(game, seat):
            bits += [max(part, 0) >> place & 1 for part in (lead, -lead) for place in range(width)]
    return [int(bit) for bit in bits]


def manual_index(game, seat):
    rules, format = game.rules, game.format
    if rules.moves == "sum":
        rolls, roll = list(range(1, rules.dice * rules.sides + 1)), sum(game.faces or [])
    else:
        sides, roll = range(1, rules.sides + 1), tuple(sorted(game.faces or []))
        counts = [rules.dice] if rules.one_die == "never" else sorted({1, rules.dice})
        rolls = [it for dice in counts for it in sorted(itertools.combinations_with_replacement(sides, dice), key=sum)]
    if game.is_over:
        moment = len(rolls) + 1 + [0, 1, -1].index(result_of(game, seat))
    else:
        moment = rolls.index(roll) + 1 if game.faces and game.player == seat else 0

    def box(open):
        return sum(2**place for place, tile in enumerate(rules.tiles) if tile in open), 2 ** len(rules.tiles)

    digits = [(moment, len(rolls) + (2 if format.players == 1 else 4)), box(game.boxes[seat])]
    if format.kind == "duel":
        digits += [box(game.boxes[1 - seat]), (game.finished[1 - seat], 2)]
    if format.kind == "rounds":
        longest = format.count * rules.worst_score
        digits += [(game.round - 1, format.count)] + [(longest + it, 2 * longest + 1) for it in leads_of(game, seat)]
    index, count = 0, 1
    for digit, base in digits:
        index, count = index + digit * count, count * base
    return index, count


def positions(rules, format, games):
    rng = random.Random(1)
    for index in range(games):
        game = stb.Game(rules, format, seed=2, index=index)
        yield game.position
        while not game.is_over:
            game.apply(rng.choice(game.actions()))
            yield game.position


def test_the_classic_numbers():
    task = rl.Task()
    moves = [stb.Action.shut(map(int, word)) for word in CLASSIC_MOVES.split()]
    assert [task.to_action(n) for n in range(66)] == [*moves, stb.Action.roll(1), stb.Action.roll(2), None]
    assert (task.num_actions, task.pass_action, task.observation_size, task.num_states) == (66, 65, 22, 7168)
    position = stb.Position(open=[1, 2, 3, 5, 8], faces=[2, 6])
    assert "".join(map(str, task.vector(position).astype(int))) == "111010010" + "000000010000" + "0"
    assert task.index(position) == 0b010010111 * 14 + 8
    assert np.flatnonzero(task.mask(position)).tolist() == [1, 27, 54]


@pytest.mark.parametrize("rules", [*map(stb.Rules.preset, stb.PRESETS), *RULES.values()], ids=repr)
def test_the_actions_are_every_move_in_canonical_order(rules):
    lowest = rules.dice if (rules.one_die, rules.moves) == ("never", "sum") else 1
    totals = set(range(lowest, rules.dice * rules.sides + 1)) - set(rules.losing_totals)
    most = 1 if rules.moves == "face_or_sum" else rules.max_tiles or 6
    paint = {tile: tile - 12 if rules.back_row and tile > 12 else tile for tile in rules.tiles}
    subsets = (move for size in range(1, most + 1) for move in itertools.combinations(rules.tiles, size))
    moves = sorted((it for it in subsets if sum(map(paint.get, it)) in totals), key=canonical)
    if rules.answers:
        rolls = rules.rolls(rules.dice)
        moves = sorted({move for roll in rolls for move in rules.legal_moves(rules.tiles, roll.faces)}, key=canonical)
    task = rl.Task(rules)
    assert [task.to_action(number).tiles for number in range(task.num_actions - 3)] == moves
    assert [task.to_number(move) for move in moves] == list(range(len(moves)))
    assert [task.to_action(len(moves) + n) for n in range(3)] == [stb.Action.roll(1), stb.Action.roll(rules.dice), None]


@pytest.mark.parametrize(("format", "seat"), SEATS, ids=repr)
@pytest.mark.parametrize("name", RULES)
def test_observations_follow_the_manual_and_convert(name, format, seat):
    if name == "digits" and format.players == 3:
        format = stb.Format.rounds(3)
    task = rl.Task(RULES[name], format, seat=seat)
    seen = list(positions(RULES[name], format, 25))
    vectors, indices = [task.vector(it).tolist() for it in seen], [task.index(it) for it in seen]
    assert vectors == [manual_vector(it, seat) for it in seen]
    assert [(index, task.num_states) for index in indices] == [manual_index(it, seat) for it in seen]
    assert task.to_indices(vectors).tolist() == indices
    assert task.to_vectors(indices).tolist() == vectors
    assert task.to_indices({"observations": np.array(vectors, np.float32)}).tolist() == indices
    for position in seen:
        legal = [task.to_action(number) for number in np.flatnonzero(task.mask(position))]
        assert legal == (position.actions() if position.player == seat and not position.is_over else [None])


@pytest.mark.parametrize(("format", "seat"), SEATS, ids=repr)
@pytest.mark.parametrize("rules", [stb.Rules(3, sides=3), stb.Rules(4, sides=3, moves="face_or_sum")], ids=repr)
def test_positions_that_look_alike_go_on_alike(rules, format, seat):
    """The Markov property: the same actions and dice lead to the same observations and reward."""
    task, futures, repeats = rl.Task(rules, format, seat=seat), {}, 0
    for start in positions(rules, format, 150):
        if start.is_over or start.player != seat:
            continue
        position, rng, future = start, random.Random(task.index(start)), []
        while not position.is_over:
            action = rng.choice(position.actions())
            is_roll = action.kind == "roll"
            position = position.roll(rng.choices([1, 2, 3], k=action.dice)) if is_roll else position.shut(action.tiles)
            future.append((task.index(position), task.payoff(position)))
        repeats += task.index(start) in futures
        assert futures.setdefault(task.index(start), future) == future
    assert repeats > 50


def test_a_task_is_a_value():
    task = rl.Task("jackpot", "duel", seat=1)
    assert {task} == {pickle.loads(pickle.dumps(task)), copy.deepcopy(task)}
    assert task != rl.Task("jackpot", "duel")
    assert [it.worst_reward for it in (rl.Task(), rl.Task(reward="shut"), task)] == [-45, 0, -1]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: rl.Task(seat=1), stb.InvalidArgumentError, "seat"),
        (lambda: rl.Task(reward="result"), stb.InvalidArgumentError, "does not go with solo"),
        (lambda: rl.Task(None, "duel", reward="score"), stb.InvalidArgumentError, "does not go with duel"),
        (lambda: rl.Task(None, stb.Format.rounds(2, 1)), stb.InvalidFormatError, "use solo"),
        (lambda: rl.Task().to_action(66), stb.InvalidArgumentError, "from 0 to 65"),
        (lambda: rl.Task().to_action(-1), stb.InvalidArgumentError, "from 0 to 65"),
        (lambda: rl.Task().to_number([8, 9]), stb.InvalidArgumentError, "never allow"),
        (lambda: rl.Task().vector(stb.Game("jackpot")), stb.InvalidPositionError, "task"),
        (lambda: rl.Task().to_vectors([7168]), stb.InvalidArgumentError, "from 0 to 7167"),
        (lambda: rl.Task().to_vectors([0.5]), TypeError, "integers"),
        (lambda: rl.Task().to_indices([[1] * 22]), stb.InvalidArgumentError, "no observation"),
        (lambda: rl.Task().to_indices([[0] * 21]), stb.InvalidArgumentError, "22 entries"),
        (lambda: rl.Task().to_indices([[2] * 22]), stb.InvalidArgumentError, "0 and 1"),
        (lambda: rl.Task(None, stb.Format.rounds(50, 8)).num_states, stb.TooLargeError, "observe vectors"),
    ],
)
def test_bad_input_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_single_vector_is_not_taken_for_state_indices():
    task = rl.Task()
    vector = task.vector(stb.Position(open=[1, 2, 3, 5, 8], faces=[2, 6]))
    for call in (task.to_indices, task.to_vectors, rl.Optimal().q):
        for single in (vector, vector.tolist(), vector.astype(np.int8)):
            with pytest.raises(stb.InvalidArgumentError, match="not a batch"):
                call(single)
        assert len(call([vector])) == 1


def test_a_list_of_games_gives_a_row_for_each():
    task, over = rl.Task(), stb.play(stb.Game(seed=1), "hard")
    games = [stb.Position(faces=(4, 4)), over, stb.to_data(stb.Position(open=[1, 2]))]
    for method in (task.vector, task.mask, task.index, task.payoff):
        expected = np.array([method(game) for game in games])
        for found in (method(games), method(tuple(games))):
            np.testing.assert_array_equal(found, expected, strict=True)
        assert method([]).shape == (0, *expected.shape[1:])
        with pytest.raises(stb.InvalidPositionError, match="other rules"):
            method([over, stb.Position("jackpot")])
        for wrong in ("", [1], [[over]]):
            with pytest.raises(TypeError, match="a Game or a Position"):
                method(wrong)


def test_a_batch_that_is_converted_in_pieces_is_whole(monkeypatch):
    env = rl.BatchEnv(101, seed=1)
    vectors = env.step(env.sample())[0]
    indices = env.task.to_indices(vectors)
    monkeypatch.setattr(rl.arrays, "ENTRIES_A_PIECE", 100)
    np.testing.assert_array_equal(env.task.to_vectors(indices), vectors, strict=True)
    np.testing.assert_array_equal(env.task.to_indices(np.asfortranarray(vectors)), indices)
    vectors[-1, -1] = 2
    with pytest.raises(stb.InvalidArgumentError, match="vectors of 0 and 1"):
        env.task.to_indices(vectors)
