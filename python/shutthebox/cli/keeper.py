"""Keeps a game and its records safe while it is played. Trouble with a file never stops the game."""

import json
import sys

import shutthebox as stb
from shutthebox.cli.files import path_text
from shutthebox.cli.reading import InputError
from shutthebox.cli.storage import SaveFile, add_records
from shutthebox.cli.terminal import printable


class Keeper:
    """Writes the save and the records, and warns once about each if it cannot."""

    def __init__(self, save: SaveFile) -> None:
        self.save = save
        self._warned: set[str] = set()

    def keep(self, game: stb.Game) -> None:
        """Saves the game. If its file cannot be used, a new one in the data folder takes over."""
        if self.save.holds(game) or not (game.history or self.save.is_used):
            return
        for save in (self.save, SaveFile()):
            try:
                self.keep_in(save, game)
            except InputError as error:
                self._warn("save", str(error))
            else:
                return

    def keep_in(self, save: SaveFile, game: stb.Game) -> None:
        """Saves the game in `save`, now and from now on."""
        save.write(game)
        self.save = save

    def keep_records(self, game: stb.Game, seat: int) -> bool:
        """Adds a seat's turns to the records, and tells whether one is a first or lower score."""
        try:
            return add_records(game, seat)
        except (InputError, stb.ShutTheBoxError) as error:
            self._warn("records", f"records are not kept: {error}")
            return False

    def say_where_kept(self, game: stb.Game) -> None:
        """Tells how to go on or, if no file would take the game, prints its save in ASCII."""
        if self.save.holds(game):
            verb, command = ("review it", "review") if game.is_over else ("go on", "play --resume")
            print(f"\nSaved. To {verb}: shutthebox {command} {path_text(self.save.path)}")
        elif game.history:
            line = json.dumps(json.loads(game.to_json()))
            print(f"\nThe game could not be saved. To keep it, copy this line into a file:\n{line}")

    def _warn(self, topic: str, message: str) -> None:
        if topic not in self._warned:
            self._warned.add(topic)
            print(f"shutthebox: {printable(message)}", file=sys.stderr)
