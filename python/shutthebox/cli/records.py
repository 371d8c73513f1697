"""The records on disk. Each change reads and writes the file under the lock, so that no other run's record is lost."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path

import shutthebox as stb
from shutthebox.cli.files import data_folder, load, locked, write_atomically


def records_path() -> Path:
    """The file in the data folder."""
    return data_folder() / "records.json"


def read_records(path: Path | None = None) -> stb.Records:
    """The records as they are on disk now: none if there is no file."""
    path = path or records_path()
    return load(path, stb.Records.from_json) if os.path.lexists(path) else stb.Records()


def change_records(change: Callable[[stb.Records], stb.Records]) -> tuple[stb.Records, stb.Records]:
    """Replaces the records by the result of `change`, and returns the old records and the new."""
    with locked():
        before = read_records()
        after = change(before)
        if after != before:
            write_atomically(records_path(), after.to_json())
    return before, after


def merged(*sets: stb.Records) -> stb.Records:
    """The best record of any of the sets for each game, as a new set."""
    best = stb.Records()
    for records in sets:
        best.merge(records)
    return best


def records_of(game: stb.Game, seats: Iterable[int]) -> stb.Records:
    """The best turn of these seats."""
    records = stb.Records()
    for seat in seats:
        records.add(game, seat)
    return records


def only(records: stb.Records, keeps: Callable[[stb.Record], bool]) -> stb.Records:
    """The records that `keeps` accepts, as a new set."""
    stored = json.loads(records.to_json())
    stored["records"] = [data for data, record in zip(stored["records"], records, strict=True) if keeps(record)]
    return stb.Records.from_json(json.dumps(stored))
