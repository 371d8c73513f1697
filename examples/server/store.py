"""Players and matches in SQLite. A match is kept as its save, and a token only as its hash."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import shutthebox as stb

TABLES = """
CREATE TABLE IF NOT EXISTS players (id INTEGER PRIMARY KEY, token_hash BLOB NOT NULL UNIQUE, records TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS matches (id TEXT PRIMARY KEY, save TEXT NOT NULL, players TEXT NOT NULL, bot TEXT);
"""


@dataclass
class Match:
    id: str
    game: stb.Game
    players: list[int]
    """Who has sat down, in seat order."""
    bot: str | None
    """The level that plays every other seat."""

    @property
    def skill(self) -> float | None:
        return float(self.game.meta["skill"]) if "skill" in self.game.meta else None

    @property
    def free_seats(self) -> int:
        return 0 if self.bot else self.game.format.players - len(self.players)


class Store:
    """The database, for the length of one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def add_player(self) -> str:
        """Gives the new player's token."""
        token = secrets.token_urlsafe(32)
        self._execute("INSERT INTO players VALUES (NULL, ?, ?)", (_hash(token), stb.Records().to_json()))
        return token

    def player(self, token: str) -> int | None:
        row = self._execute("SELECT id FROM players WHERE token_hash = ?", (_hash(token),)).fetchone()
        return None if row is None else int(row[0])

    def records(self, player: int) -> stb.Records:
        (text,) = self._execute("SELECT records FROM players WHERE id = ?", (player,)).fetchone()
        return stb.Records.from_json(text)

    def put_records(self, player: int, records: stb.Records) -> None:
        self._execute("UPDATE players SET records = ? WHERE id = ?", (records.to_json(), player))

    def match(self, id: str) -> Match | None:
        row = self._execute("SELECT save, players, bot FROM matches WHERE id = ?", (id,)).fetchone()
        return None if row is None else Match(id, stb.Game.from_json(row[0]), json.loads(row[1]), row[2])

    def matches(self, player: int, most: int) -> list[Match]:
        """Those in which the player has a seat, with the one that changed last first."""
        query = """SELECT id FROM matches WHERE EXISTS (SELECT 1 FROM json_each(players) WHERE value = ?)
            ORDER BY rowid DESC LIMIT ?"""
        return [match for (id,) in self._execute(query, (player, most)).fetchall() if (match := self.match(id))]

    def put_match(self, match: Match) -> None:
        row = (match.id, match.game.to_json(), json.dumps(match.players), match.bot)
        self._execute("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?)", row)


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        # It holds the seeds, so no other user of this machine may read it.
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(TABLES)

    @contextmanager
    def transaction(self) -> Iterator[Store]:
        """All of it is kept or, after an exception, none. It locks before it reads, so requests take turns."""
        with closing(sqlite3.connect(self._path, timeout=30)) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield Store(connection)


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
