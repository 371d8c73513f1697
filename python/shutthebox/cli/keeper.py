"""Keeps a game and its records safe while it is played. Trouble with a file never stops the game."""

import contextlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import shutthebox as stb
from shutthebox.cli.files import path_text
from shutthebox.cli.layout import say, say_command
from shutthebox.cli.played import note_played
from shutthebox.cli.reading import InputError
from shutthebox.cli.real_dice import has_real_dice
from shutthebox.cli.records import change_records, merged, only, records_of
from shutthebox.cli.storage import SaveFile
from shutthebox.cli.terminal import printable

# The key in `meta` of the record that a game with real dice has beaten. That record returns if the turn is taken back.
_BEATEN = "beaten_record"


class Keeper:
    """Writes the save, the list of games and the records, and warns once about each that cannot be written."""

    def __init__(self, save: SaveFile) -> None:
        self.save = save
        self._warned: set[str] = set()

    def keep(self, game: stb.Game) -> None:
        """Saves the game. If its file cannot be used, a new one in the data folder takes over."""
        is_worth_a_file = self.save.is_used or game.history
        if self.save.holds(game) or not is_worth_a_file:
            return
        usual = self.save
        for save in (usual, SaveFile()):
            try:
                self.keep_in(save, game)
            except InputError as error:
                self._warn("save", str(error))
            else:
                if save is not usual:
                    say(f"shutthebox: the game goes on in {path_text(save.path)}", sys.stderr)
                return

    def keep_in(self, save: SaveFile, game: stb.Game) -> None:
        """Saves the game in `save`, now and from now on."""
        left_behind = self.save.path if self.save.is_used and save is not self.save else None
        is_new = not save.is_used
        save.write(game)
        self.save = save
        if is_new:
            self.note_as_latest(left_behind)

    def note_as_latest(self, left_behind: Path | None = None) -> None:
        """Makes this the game that `play --resume` and `review` open when no file is named."""
        try:
            note_played(self.save.path, left_behind)
        except InputError as error:
            self._warn("played", f"--resume and review will need the name of this game's file: {error}")

    def keep_records(self, game: stb.Game, seat: int) -> bool:
        """Adds a seat's turns to the records, and tells whether one is a first or lower score."""
        try:
            before, after = change_records(lambda held: merged(held, records_of(game, [seat])))
        except (InputError, stb.ShutTheBoxError) as error:
            self._warn("records", f"records are not kept: {error}")
            return False
        beaten = before.best(game.rules, game.format)
        if after != before and has_real_dice(game):
            with contextlib.suppress(stb.TooLargeError):
                game.meta.setdefault(_BEATEN, only(before, lambda record: record == beaten).to_json())
        # `after` also differs for a tie with other tiles. The library tells whether the score itself is a record.
        return before.add(game, seat)

    def take_back_records(self, mistyped: stb.Game, game: stb.Game, seats: Sequence[int]) -> None:
        """Withdraws a record that these seats have set in `mistyped`, and not in `game`, which is what an undo left."""
        withdrawn, left = records_of(mistyped, seats), records_of(game, seats)
        if withdrawn == left or _BEATEN not in game.meta:
            return
        try:
            beaten = stb.Records.from_json(game.meta[_BEATEN])
            change_records(lambda held: merged(only(held, lambda record: record not in withdrawn), beaten, left))
        except (InputError, stb.ShutTheBoxError) as error:
            self._warn("records", f"records are not kept: {error}")

    def say_where_kept(self, game: stb.Game) -> None:
        """Tells how to go on or, if no file would take the game, prints its save in ASCII."""
        if self.save.holds(game):
            verb, command = ("review it", "review") if game.is_over else ("go on", "play --resume")
            self.note_as_latest()
            say_command(f"\nSaved. To {verb}:", f"shutthebox {command} {path_text(self.save.path)}")
        elif game.history:
            line = json.dumps(json.loads(game.to_json()))
            print(f"\nThe game could not be saved. To keep it, copy this line into a file:\n{line}")

    def _warn(self, topic: str, message: str) -> None:
        if topic not in self._warned:
            self._warned.add(topic)
            say(f"shutthebox: {printable(message)}", sys.stderr)
