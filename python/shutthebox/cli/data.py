"""Results as JSON, for programs. docs/cli.md lists the fields."""

import json
from typing import Any

import shutthebox as stb
from shutthebox.cli.goal import Goal

Data = dict[str, Any]


def question_data(rules: stb.Rules, goal: Goal) -> Data:
    """What was asked: the rules and the objective."""
    return {"rules": json.loads(rules.to_json()), "objective": goal.objective, "target": goal.target}


def game_data(rules: stb.Rules, format: stb.Format) -> Data:
    """What is played: the rules and the format."""
    fields = {name: getattr(format, name) for name in ("kind", "count", "players", "shut_wins")}
    return {"rules": json.loads(rules.to_json()), "format": fields}


def action_data(action: stb.Action) -> Data:
    """`{"kind": "roll", "dice": 2}` or `{"kind": "shut", "tiles": [3, 5]}`."""
    return {"kind": action.kind} | ({"dice": action.dice} if action.kind == "roll" else {"tiles": action.tiles})


def choice_data(choice: stb.Choice) -> Data:
    """A ranked choice."""
    return {"action": action_data(choice.action), "value": choice.value, "loss": choice.loss, "best": choice.best}


def print_json(data: Data) -> None:
    """Prints one document on one line."""
    print(json.dumps(data))
