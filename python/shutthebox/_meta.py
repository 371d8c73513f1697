"""`Game.meta`: a dict-like view that writes through to the game."""

from collections.abc import Iterator, MutableMapping

from shutthebox._native import Game


class Meta(MutableMapping[str, str]):
    """The strings that are saved with a game. A change that passes the size limit is refused."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def _copy(self) -> dict[str, str]:
        return dict(self._game._meta_items())

    def __getitem__(self, key: str) -> str:
        return self._copy()[key]

    def __setitem__(self, key: str, value: str) -> None:
        self._game.meta = {**self._copy(), key: value}

    def __delitem__(self, key: str) -> None:
        entries = self._copy()
        del entries[key]
        self._game.meta = entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._copy())

    def __len__(self) -> int:
        return len(self._copy())

    def __repr__(self) -> str:
        return repr(self._copy())
