"""Results as JSON, for programs. docs/cli.md lists the fields."""

import json
from typing import Any

import shutthebox as stb
from shutthebox._options import FORMAT_OPTIONS
from shutthebox.cli.goal import Goal

Data = dict[str, Any]


def question_data(rules: stb.Rules, goal: Goal) -> Data:
    """What was asked: the rules and the objective."""
    return {"rules": json.loads(rules.to_json()), "objective": goal.objective, "target": goal.target}


def game_data(rules: stb.Rules, format: stb.Format) -> Data:
    """What is played: the rules and the format."""
    fields = {name: getattr(format, name) for name in ("kind", "count", "players", "shut_wins")}
    for option in FORMAT_OPTIONS:
        if (value := getattr(format, option.name)) != getattr(stb.Format.rounds(), option.name):
            fields[option.name] = value
    return {"rules": json.loads(rules.to_json()), "format": fields}


def result_data(result: object, format: stb.Format) -> Data:
    """The fields of a result. Shares are left out where the equity tells them."""
    hidden = {"parts_drawn"} if format.players > 2 else {"parts_drawn", "shares"}
    return {name: value for name, value in vars(result).items() if name not in hidden}


def action_data(action: stb.Action) -> Data:
    """`{"kind": "roll", "dice": 2}` or `{"kind": "shut", "tiles": [3, 5]}`."""
    return {"kind": action.kind} | ({"dice": action.dice} if action.kind == "roll" else {"tiles": action.tiles})


def choice_data(choice: stb.Choice) -> Data:
    """A ranked choice."""
    return {"action": action_data(choice.action), "value": choice.value, "loss": choice.loss, "best": choice.best}


def print_json(data: Data) -> None:
    """Prints one document on one line."""
    print(json.dumps(data))
