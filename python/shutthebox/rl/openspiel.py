"""The game for OpenSpiel, with explicit chance nodes. Importing this registers it. Needs `open-spiel`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from shutthebox._data import Data
from shutthebox._native import PRESETS, Format, Position, Rules
from shutthebox._options import FORMAT_OPTIONS
from shutthebox.errors import IllegalMoveError, InvalidArgumentError, InvalidRollError
from shutthebox.results import Outcome
from shutthebox.rl._needs import needs
from shutthebox.rl.task import Task

with needs(__name__, "open-spiel", "pyspiel", "open_spiel"):
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__ = ["NAME", "ShutTheBoxGame", "ShutTheBoxState", "load_game"]

NAME = "python_shut_the_box"
_NO_HANDICAP = "none"


def _format_parameters(format: Format) -> dict[str, Any]:
    """OpenSpiel has no None, so 0 stands for it. It has no lists either, so a handicap is text, such as "5:0"."""
    values = {option.outside_name: getattr(format, option.name) for option in FORMAT_OPTIONS}
    values["handicap"] = ":".join(map(str, format.handicap or [_NO_HANDICAP]))
    return {name: 0 if value is None else value for name, value in values.items()}


def _read_handicap(text: object) -> list[int]:
    if not isinstance(text, str) or not all(total.isdecimal() for total in text.split(":")):
        raise InvalidArgumentError(f"the parameter handicap has a total for each seat, such as 5:0, not {text!r}")
    return [int(total) for total in text.split(":")]


# As in `Format.rounds`, a count that is not given is 5, or none with a limit.
_ROUNDS = _format_parameters(Format.rounds()) | {"rounds": 0}
_NO_TARGET = -1
# OpenSpiel doubles the length of a game in a 32-bit integer.
_LONGEST_GAME = 2**29
_DEFAULTS: dict[str, Any] = {
    "rules": "classic",
    "format": "solo",
    **_ROUNDS,
    "reward": "default",
    "target": _NO_TARGET,
}


def load_game(
    rules: Rules | str | Data | None = None,
    format: Format | str | Data = "solo",
    *,
    reward: str | None = None,
    target: int | None = None,
) -> ShutTheBoxGame:
    """The game with any rules and format. Its actions, observation tensors and returns are those of `Task`."""
    task = Task(rules, format, reward=reward, target=target)
    preset = next((name for name in PRESETS if Rules.preset(name) == task.rules), None)
    # OpenSpiel saves a game as a string of parameters, in which the commas of JSON would be separators.
    params: dict[str, Any] = {"rules": preset or quote(task.rules.to_json(), safe=""), "format": task.format.kind}
    if task.format.kind == "rounds":
        params |= _format_parameters(task.format)
    elif task.format.kind == "duel":
        params["players"] = task.format.players
    return ShutTheBoxGame(params | {"reward": task.reward, "target": _NO_TARGET if target is None else task.target})


def _game_type(players: int) -> Any:
    kind = pyspiel.GameType
    # The shares of a match add up to 1, so its utilities do to 2 less the number of players.
    utility = {1: kind.Utility.GENERAL_SUM, 2: kind.Utility.ZERO_SUM}.get(players, kind.Utility.CONSTANT_SUM)
    return kind(
        short_name=NAME,
        long_name="Shut the Box",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=utility,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=8,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


# OpenSpiel deep-copies a state's attributes at every clone, so the tables stay outside of it.
@lru_cache(maxsize=64)
def _task(rules: Rules, format: Format, seat: int, reward: str, target: int | None) -> Task:
    return Task(rules, format, seat=seat, reward=reward, target=target)


@lru_cache(maxsize=64)
def _rolls(rules: Rules, dice: int) -> list[Outcome]:
    return rules.rolls(dice)


def _read_task(params: Mapping[str, Any]) -> Task:
    if unknown := sorted(params.keys() - _DEFAULTS.keys()):
        raise InvalidArgumentError(f"unknown parameter {unknown[0]!r}; choose from {', '.join(_DEFAULTS)}")
    rules, format, reward = unquote(params["rules"]), params["format"], params["reward"]
    changed = [option for option in FORMAT_OPTIONS if params[option.outside_name] != _ROUNDS[option.outside_name]]
    if format == "rounds":
        options = {option.name: params[option.outside_name] for option in changed}
        if "handicap" in options:
            options["handicap"] = _read_handicap(options["handicap"])
        format = Format.rounds(**options)
    elif refused := [option for option in changed if (format, option.name) != ("duel", "players")]:
        raise InvalidArgumentError(f"the parameter {refused[0].outside_name} goes with format=rounds, not {format}")
    elif format == "duel":
        format = Format.duel(params["players"])
    return Task(
        Rules.from_json(rules) if rules.startswith("{") else rules,
        format,
        reward=None if reward == "default" else reward,
        target=None if params["target"] == _NO_TARGET else params["target"],
    )


def _most_decisions(task: Task) -> int:
    """A turn has at most a choice of dice and a move for each tile.

    A game to a limit has no longest play, since a round in which all shut the box adds nothing. Any other round adds a
    point to some total, and the bound allows for ten times as many rounds as there can be of those.
    """
    format = task.format
    rounds = format.count or 10 * format.players * (format.limit or 0)
    return min(2 * len(task.rules.tiles) * rounds * format.players, _LONGEST_GAME)


class ShutTheBoxGame(pyspiel.Game):
    """What `pyspiel.load_game(NAME, params)` gives. `task` is that of seat 0."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        self.task = task = _read_task(params)
        players = task.format.players
        info = pyspiel.GameInfo(
            num_distinct_actions=task.num_actions,
            max_chance_outcomes=len(_rolls(task.rules, task.rules.dice)),
            num_players=players,
            min_utility=task.worst_reward,
            max_utility=0.0 if task.reward == "score" else 1.0,
            utility_sum=None if players == 1 else 2.0 - players,
            max_game_length=_most_decisions(task),
        )
        super().__init__(_game_type(players), info, params)

    def new_initial_state(self) -> ShutTheBoxState:
        """The state before the first roll."""
        return ShutTheBoxState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """Observations are the task's vectors; an information state is the history."""
        if iig_obs_type is not None and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        if params:
            raise InvalidArgumentError(f"observations take no parameters, not {params}")
        return _Observer(self.task.observation_size)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)


class ShutTheBoxState(pyspiel.State):
    """A `position`. At a chance node, outcome i is `rules.rolls(dice)[i]`.

    A game that is over before any decision waits for a pass, since `rl_environment` starts with a player to move.
    """

    def __init__(self, game: ShutTheBoxGame) -> None:
        super().__init__(game)
        self._reward, self._target = game.task.reward, game.task.target
        self._has_decided = False
        self._arrive(Position(game.task.rules, game.task.format))

    def _arrive(self, position: Position) -> None:
        options = position.dice_options()
        self.position = position
        self._dice = options[0] if len(options) == 1 else 0  # How many are in the air.

    def _task_of(self, seat: int) -> Task:
        return _task(self.position.rules, self.position.format, seat, self._reward, self._target)

    def current_player(self) -> int:
        """The seat to move, or OpenSpiel's number for chance or for the end."""
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if self._dice else self.position.player

    def is_terminal(self) -> bool:
        """Whether the game is over, and waits for no pass."""
        return self.position.is_over and self._has_decided

    def returns(self) -> list[float]:
        """What each seat has been paid."""
        seats = range(self.position.format.players)
        return [self._task_of(seat).payoff(self.position) if self.is_terminal() else 0.0 for seat in seats]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Each roll that the rules can tell apart, and its probability; none where no dice are rolling."""
        rolls = _rolls(self.position.rules, self._dice) if self._dice else []
        return [(number, roll.probability) for number, roll in enumerate(rolls)]

    def _legal_actions(self, player: int) -> list[int]:
        return [int(number) for number in np.flatnonzero(self._task_of(player).mask(self.position))]

    def _apply_action(self, number: int) -> None:
        if self._dice:
            rolls = _rolls(self.position.rules, self._dice)
            if not 0 <= number < len(rolls):
                raise InvalidRollError(f"a chance outcome here is from 0 to {len(rolls) - 1}, not {number}")
            self._arrive(self.position.roll(rolls[number].faces))
            return
        action = self._task_of(0).to_action(number)
        if number not in self.legal_actions():
            raise IllegalMoveError(f"action {number} is illegal here; the legal ones are {self.legal_actions()}")
        self._has_decided = True
        if action is None:
            return
        if action.kind == "roll":
            self._dice = action.dice
        else:
            self._arrive(self.position.shut(action.tiles))

    def _action_to_string(self, player: int, number: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            action = self._task_of(0).to_action(number)
            return "pass" if action is None else self.position.rules.describe_action(action)
        roll = _rolls(self.position.rules, self._dice or self.position.rules.dice)[number]
        return "rolled " + "+".join(map(str, roll.faces))

    def __str__(self) -> str:
        if self._dice:
            return f"{self.position.render()} {self._dice} {'die' if self._dice == 1 else 'dice'}"
        return self.position.render() + "; to pass" * (self.position.is_over and not self._has_decided)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.get_game(), self.history())


def _replay(game: ShutTheBoxGame, history: Sequence[int]) -> ShutTheBoxState:
    state = game.new_initial_state()
    for number in history:
        state.apply_action(number)
    return state


class _Observer:
    def __init__(self, size: int) -> None:
        self.tensor = np.zeros(size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: ShutTheBoxState, player: int) -> None:
        self.tensor[:] = state._task_of(player).vector(state.position)

    def string_from(self, state: ShutTheBoxState, player: int) -> str:
        return str(state)


pyspiel.register_game(_game_type(1), ShutTheBoxGame)
