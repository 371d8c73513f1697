"""`check_command.py RELEASED TODAY` fails if the second report of print_command.py refuses what the first takes."""

import sys
from collections.abc import Iterator
from pathlib import Path

# What an argument's number of values may become.
WIDER = {"1": ("?", "+", "*"), "?": ("*",), "+": ("*",)}


def arguments(report: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each name of each argument, behind its command, with its traits."""
    for line in Path(report).read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            command = line
            continue
        names, *traits = line.replace(", ", ",").split()
        for name in names.split(","):
            yield f"{command} {name}", dict(trait.partition("=")[::2] for trait in traits)


def still_takes(released: dict[str, str], today: dict[str, str]) -> bool:
    values, choices = released.get("values", "0"), released.get("choices", "")
    return (
        today.get("values", "0") in (values, *WIDER.get(values, ()))
        and set(choices.split(",")) <= set(today.get("choices", choices).split(","))
        and today.get("default") == released.get("default")
        and ("required" in released or "required" not in today)
    )


if __name__ == "__main__":
    released, today = (dict(arguments(report)) for report in sys.argv[1:])
    broken = [name for name in released if name not in today or not still_takes(released[name], today[name])]
    sys.exit("\n".join(f"{name} is gone, or no longer takes what it did" for name in broken) or None)
