"""Matches as PettingZoo environments, with an agent in every seat. Needs `pettingzoo`."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space
from numpy.typing import DTypeLike, NDArray

from shutthebox._data import Data
from shutthebox._native import Action, Format, Game, Position, Rules
from shutthebox.errors import IllegalMoveError, InvalidArgumentError
from shutthebox.rl import rendering, spaces
from shutthebox.rl._needs import needs
from shutthebox.rl.arrays import Form, Keys
from shutthebox.rl.mask_check import MaskCheck
from shutthebox.rl.seeds import read_seed
from shutthebox.rl.starts import read_starts
from shutthebox.rl.task import Task

with needs(__name__, "pettingzoo", "pettingzoo"):
    from pettingzoo import AECEnv, ParallelEnv

__all__ = ["ShutTheBoxAECEnv", "ShutTheBoxParallelEnv", "env", "parallel_env", "raw_env"]

_Infos = dict[str, dict[str, Any]]


class ShutTheBoxAECEnv(AECEnv):
    """The agent `player_i` has seat i, and the actions, observation vector and reward of `tasks["player_i"]`.

    `reset(seed=s)` plays `Game(seed=s)`, and each later `reset()` the next index. An illegal action "end"s the match,
    with the worst reward for its agent and none for the others, or "raise"s and changes nothing. The other
    arguments are those of `ShutTheBoxEnv`. Unless an illegal action has ended the match, each info has the agent's
    `score` so far, and whether its latest turn `shut` the box.
    """

    metadata = rendering.metadata() | {"name": "shut_the_box_v0", "is_parallelizable": False}

    def __init__(
        self,
        rules: Rules | str | Data | None = None,
        format: Format | str | Data = "duel",
        *,
        reward: str | None = None,
        target: int | None = None,
        dtype: DTypeLike | None = None,
        mask_dtype: DTypeLike | None = None,
        keys: Keys = ("observation", "action_mask"),
        illegal: str = "end",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if illegal not in ("end", "raise"):
            raise InvalidArgumentError(f"unknown way to treat an illegal action {illegal!r}; choose from end, raise")
        self._on_illegal = illegal
        self.render_mode = rendering.check_render_mode(render_mode)
        self._form, first = Form("dict", dtype, spaces.mask_type(mask_dtype), keys), Task(rules, format)
        self.tasks = {
            f"player_{seat}": Task(rules, format, seat=seat, reward=reward, target=target)
            for seat in range(first.format.players)
        }
        self.possible_agents = list(self.tasks)
        self.action_spaces = {agent: spaces.action_space(first) for agent in self.tasks}
        self.observation_spaces = {agent: spaces.observation_space(first, self._form) for agent in self.tasks}
        self.state_space = spaces.flags(first.observation_size, self._form.dtype)
        self.agents: list[str] = []
        self._mask_check = MaskCheck(1, f'in the observation, under "{self._form.keys[1]}"')
        self._last_game: Game | None = None
        self.game: Game | Position = Position(first.rules, first.format)

    def action_space(self, agent: str) -> Space[Any]:
        """The same table for every agent."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        """A dict of the vector and the mask."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a match. If that is from `options["position"]`, `game` is a `Position` and has no history."""
        task, last = self.tasks["player_0"], self._last_game
        starts = read_starts(task, options, 1)
        if seed is None and last is not None:
            game = Game(task.rules, task.format, seed=last.seed, index=last.index + 1)
        else:
            game = Game(task.rules, task.format, seed=None if seed is None else read_seed(seed))
        self.game = self._last_game = game
        for _, start in starts:
            self.game, self._dice = start, np.random.default_rng([game.seed, game.index])
        self._has_shut = [not tiles for tiles in self.game.boxes]
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._go_to_next_decision()

    def observe(self, agent: str) -> Any:
        """What `agent` sees. Its mask has pass alone unless it is to move."""
        task = self.tasks[agent]
        return self._form.show(task._core.vector(self.game), task._core.mask(self.game))[0]

    def state(self) -> NDArray[Any]:
        """The mover's vector, which holds all that bears on the rest of the match."""
        return self.tasks[self.possible_agents[self.game.player]].vector(self.game).astype(self._form.dtype)

    def step(self, action: Any) -> None:
        """Acts for `agent_selection`; once the match has ended, the action is None."""
        if not self.agents:
            raise ResetNeeded("call reset() before step()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        task, number = self.tasks[agent], operator.index(action)
        legal = np.flatnonzero(task.mask(self.game)).tolist()
        if number in legal:
            if (move := task.to_action(number)) is not None:
                self._apply(move)
            self._go_to_next_decision()
            if self.game.is_over:
                self._end({name: each.payoff(self.game) for name, each in self.tasks.items()})
        elif self._on_illegal == "raise":
            raise IllegalMoveError(f"{agent} may not take action {number}; the legal ones are {legal}")
        else:
            self.infos: _Infos = {name: {"illegal_action": name == agent} for name in self.agents}
            self._end({**self.rewards, agent: task.worst_reward})

    def _apply(self, action: Action) -> None:
        self._has_shut[self.game.player] = action.kind == "shut" and action.tiles == self.game.open
        if isinstance(self.game, Game):
            self.game.apply(action)
        elif action.kind == "shut":
            self.game = self.game.shut(action.tiles)
        else:
            self.game = self.game.roll(self._dice.integers(self.game.rules.sides, size=action.dice) + 1)

    def _go_to_next_decision(self) -> None:
        while len(options := self.game.dice_options()) == 1:
            self._apply(Action.roll(options[0]))
        self.agent_selection = self.possible_agents[self.game.player]
        # TorchRL fails on a key that the first info did not have, so these cannot wait for the end.
        self.infos = {
            agent: {"illegal_action": False, "score": score, "shut": shut}
            for agent, score, shut in zip(self.agents, self.game.scores, self._has_shut, strict=True)
        }
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards, self.terminations = rewards, dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
        self._mask_check.count(1, any(info["illegal_action"] for info in self.infos.values()))

    def render(self) -> Any:
        """The position: an image under "rgb_array", text under "ansi", or printed under "human"."""
        return rendering.render(self.game.position if isinstance(self.game, Game) else self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this of whatever renders."""


class ShutTheBoxParallelEnv(ParallelEnv):
    """The same match, with the same arguments, in which all agents are shown each step.

    Only the action of the mover counts. Its info alone has `to_move` set; the others' masks have pass alone.
    """

    metadata = ShutTheBoxAECEnv.metadata

    def __init__(
        self, rules: Rules | str | Data | None = None, format: Format | str | Data = "duel", **options: Any
    ) -> None:
        self.aec_env = match = ShutTheBoxAECEnv(rules, format, **options)
        self.tasks, self.possible_agents, self.render_mode = match.tasks, match.possible_agents, match.render_mode
        self.action_spaces, self.observation_spaces = match.action_spaces, match.observation_spaces
        self.state_space = match.state_space
        self.agents: list[str] = []

    def action_space(self, agent: str) -> Space[Any]:
        """The same table for every agent."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        """A dict of the vector and the mask."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Any], _Infos]:
        """Starts a match, and returns `observations, infos`."""
        self.aec_env.reset(seed, options)
        self.agents = list(self.possible_agents)
        return self._show()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        """Returns `observations, rewards, terminations, truncations, infos`."""
        match = self.aec_env
        if not self.agents:
            raise ResetNeeded("call reset() before step()")
        if match.agent_selection not in actions:
            raise InvalidArgumentError(f"there is no action for {match.agent_selection}, who is to move")
        match.step(actions[match.agent_selection])
        observations, infos = self._show()
        self.agents = [agent for agent in self.agents if not match.terminations[agent]]
        return observations, dict(match.rewards), dict(match.terminations), dict(match.truncations), infos

    def _show(self) -> tuple[dict[str, Any], _Infos]:
        match = self.aec_env
        # A flag and not the mover's name, since TorchRL makes a tensor of every entry.
        mover = None if any(match.terminations.values()) else match.agent_selection
        infos = {agent: match.infos[agent] | {"to_move": agent == mover} for agent in self.agents}
        return {agent: match.observe(agent) for agent in self.agents}, infos

    def state(self) -> NDArray[Any]:
        """The mover's vector, which holds all that bears on the rest of the match."""
        return self.aec_env.state()

    def render(self) -> Any:
        """The position: an image under "rgb_array", text under "ansi", or printed under "human"."""
        return self.aec_env.render()


env = ShutTheBoxAECEnv
raw_env = ShutTheBoxAECEnv
parallel_env = ShutTheBoxParallelEnv
