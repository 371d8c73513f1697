"""The core's tables of options, for the command's flags and OpenSpiel's parameters."""

from typing import Literal, NamedTuple

from shutthebox._native import _FORMAT_OPTIONS, _RULE_OPTIONS


class Option(NamedTuple):
    """One option of the rules or of a format."""

    name: str
    kind: Literal["flag", "number", "name", "numbers", "tiles", "by_seat", "answers", "points"]
    may_be_none: bool
    names: tuple[str, ...]
    help: str

    @property
    def outside_name(self) -> str:
        """As a flag or a parameter, where `count` would not say of what."""
        return "rounds" if self.name == "count" else self.name


RULE_OPTIONS = tuple(Option(*row) for row in _RULE_OPTIONS)
FORMAT_OPTIONS = tuple(Option(*row) for row in _FORMAT_OPTIONS)
