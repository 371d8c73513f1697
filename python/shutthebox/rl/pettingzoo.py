"""Matches as a PettingZoo AEC environment, with an agent in every seat. Needs `pettingzoo`."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Dict, Space
from numpy.typing import NDArray

from shutthebox._native import Format, Game, Rules
from shutthebox.errors import IllegalMoveError, InvalidArgumentError
from shutthebox.rl import spaces, text
from shutthebox.rl._needs import needs
from shutthebox.rl.task import Task

with needs(__name__, "pettingzoo", "pettingzoo"):
    from pettingzoo import AECEnv

__all__ = ["ShutTheBoxAECEnv", "env"]


class ShutTheBoxAECEnv(AECEnv):
    """The agent `player_i` has seat i, and the actions, observation vector and reward of `tasks["player_i"]`.

    `reset(seed=s)` plays `Game(seed=s)`, and each later `reset()` the next index. An illegal action "end"s the match,
    with the worst reward for its agent and none for the others, or "raise"s and changes nothing.
    """

    metadata = {  # noqa: RUF012
        "name": "shut_the_box_v0",
        "render_modes": list(text.RENDER_MODES),
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str | None = None,
        format: Format | str = "duel",
        *,
        illegal: str = "end",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if illegal not in ("end", "raise"):
            raise InvalidArgumentError(f"unknown way to treat an illegal action {illegal!r}; choose from end, raise")
        self._on_illegal = illegal
        self.render_mode = text.check_render_mode(render_mode)
        first = Task(rules, format)
        self.tasks = {f"player_{seat}": Task(rules, format, seat=seat) for seat in range(first.format.players)}
        self.possible_agents = list(self.tasks)
        self.action_spaces = {agent: spaces.action_space(first) for agent in self.tasks}
        self.observation_spaces = {
            agent: Dict(observation=spaces.flags(task.observation_size), action_mask=spaces.flags(task.num_actions))
            for agent, task in self.tasks.items()
        }
        self.agents: list[str] = []
        self.game = Game(first.rules, first.format)

    def action_space(self, agent: str) -> Space[Any]:
        """The same table for every agent."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        """A dict of the `observation` vector and the `action_mask`."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a match. There are no options."""
        seed, index = (self.game.seed, self.game.index + 1) if seed is None else (seed, 0)
        self.game = Game(self.game.rules, self.game.format, seed=seed, index=index)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_action": False} for agent in self.agents}
        self._skip_agent_selection = None
        self._go_to_next_decision()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """What `agent` sees. Its mask has pass alone unless it is to move."""
        task = self.tasks[agent]
        return {"observation": task.vector(self.game), "action_mask": task.mask(self.game)}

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
                self.game.apply(move)
            self._go_to_next_decision()
            if self.game.is_over:
                self._end({name: each.payoff(self.game) for name, each in self.tasks.items()})
        elif self._on_illegal == "raise":
            raise IllegalMoveError(f"{agent} may not take action {number}; the legal ones are {legal}")
        else:
            self.infos[agent] = {"illegal_action": True}
            self._end({**self.rewards, agent: task.worst_reward})

    def _go_to_next_decision(self) -> None:
        while len(self.game.dice_options()) == 1:
            self.game.roll()
        self.agent_selection = self.possible_agents[self.game.player]
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards, self.terminations = rewards, dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The position as text: returned under "ansi", printed under "human"."""
        return text.render(self.game.position, self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this of whatever renders."""


env = ShutTheBoxAECEnv
