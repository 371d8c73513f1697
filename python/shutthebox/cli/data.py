"""Results as JSON, for programs. docs/cli.md lists the fields."""

import json
from typing import Any

import shutthebox as stb
from shutthebox.cli.goal import Goal

Data = dict[str, Any]


def question_data(rules: stb.Rules, goal: Goal) -> Data:
    """What was asked: the rules and the objective."""
    return {"rules": stb.to_data(rules), "objective": goal.objective, "target": goal.target}


def game_data(rules: stb.Rules, format: stb.Format) -> Data:
    """What is played: the rules and the format, which has these four fields whatever its kind."""
    fields = {name: getattr(format, name) for name in ("kind", "count", "players", "shut_wins")}
    return {"rules": stb.to_data(rules), "format": stb.to_data(format) | fields}


def print_json(data: Data) -> None:
    """Prints one document on one line."""
    print(json.dumps(data))
