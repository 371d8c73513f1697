"""The environment."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import jax
import jax.numpy as jnp
from jax.typing import ArrayLike

from shutthebox._data import Data
from shutthebox._native import Action, Format, Game, Position, Rules
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl.jax import steps
from shutthebox.rl.jax.dice import roll_on, words_for
from shutthebox.rl.jax.model import CHOOSING_DICE, Model, look_up
from shutthebox.rl.jax.policy import Policy
from shutthebox.rl.jax.positions import states_of
from shutthebox.rl.jax.state import State, observe
from shutthebox.rl.task import Task

if TYPE_CHECKING:
    from shutthebox._native import _Player


class Env:
    """One game, in which the caller plays every seat. Use `jax.vmap` for many.

    The arguments, actions, observations and rewards are those of `Task`. An illegal action ends the game, costs its
    seat the worst reward and pays the others nothing. A game in which a total could reach 2^31 - 1 is refused.
    """

    def __init__(
        self,
        rules: Rules | str | Data | None = None,
        format: Format | str | Data = "solo",
        *,
        reward: str | None = None,
        target: int | None = None,
    ) -> None:
        self.task = Task(rules, format, reward=reward, target=target)
        self._model = Model(self.task)
        self.num_players, self.num_actions = self.task.format.players, self.task.num_actions
        self.observation_shape = (self.task.observation_size,)
        self.rolls = self._model.rolls
        """What each outcome of `chances` and `roll` stands for."""

    def init(self, key: jax.Array) -> State:
        """A game at its first decision. If it is over before any, the one legal action is pass, which is paid."""
        return _init(self._model, key)  # type: ignore[no-any-return]

    def step(self, state: State, action: ArrayLike, key: jax.Array) -> State:
        """Takes the action, and rolls up to the next decision. After the end, it changes nothing and pays nothing."""
        return _step(self._own(state), _one_integer(action, "action"), key)  # type: ignore[no-any-return]

    def step_and_reset(self, state: State, action: ArrayLike, key: jax.Array) -> State:
        """As `step`, but a game that ends makes way for the next at once, as in a `BatchEnv`.

        Then `rewards`, `terminated` and `illegal` tell of the game that ended, and all else is of the new one.
        """
        return _step_and_reset(self._own(state), _one_integer(action, "action"), key)  # type: ignore[no-any-return]

    def start(self) -> State:
        """A game before its first roll, for `chances` and `roll`."""
        return steps.start(self._model)

    def decide(self, state: State, action: ArrayLike) -> State:
        """The first half of a step: takes the action, and rolls nothing. With dice in the air, pass leaves them so."""
        return _decide(self._own(state), _one_integer(action, "action"))  # type: ignore[no-any-return]

    def chances(self, state: State) -> jax.Array:
        """The probability of each of `rolls`. Unless dice are in the air, the first has 1."""
        return look_up(self._model.chances, jnp.where(steps.is_rolling(self._own(state)), state._phase, CHOOSING_DICE))

    def roll(self, state: State, outcome: ArrayLike) -> State:
        """The dice in the air show `rolls[outcome]`. If there are none, or they cannot show that, nothing changes.

        A roll that ends a turn can put the next seat's dice in the air, which `state.is_chance` tells.
        """
        return _roll(self._own(state), _one_integer(outcome, "outcome"))  # type: ignore[no-any-return]

    def observe(self, state: State, player: ArrayLike) -> jax.Array:
        """The vector of any seat, which sees a roll only if that is its own to answer."""
        if isinstance(player, int) and not 0 <= player < self.num_players:
            raise InvalidArgumentError(f"the seat must be from 0 to {self.num_players - 1}, not {player}")
        seat = jnp.broadcast_to(jnp.asarray(player, jnp.int32), jnp.shape(self._own(state).current_player))
        return observe(state, seat)  # type: ignore[no-any-return]

    def state_of(self, game: Game | Position | Data | Sequence[Game | Position | Data]) -> State:
        """The state at a position that is not over, or a batch for a list of them. This cannot be traced."""
        if isinstance(game, Sequence) and not isinstance(game, str):
            return states_of(self._model, game)
        return jax.tree.map(lambda field: field[0], states_of(self._model, [game]))  # type: ignore[no-any-return]

    def policy(self, strategy: _Player, *, probabilities: bool = False) -> Policy:
        """A strategy that sees its own box only, as `policy(state, key=None)`, for a state or a batch of them.

        It returns the action, or the `probabilities` of all. A strategy that mixes, as "easy" does, draws by the key.
        In a match it is a bot up to "hard", a `Solver` or a `Strategy`.
        """
        return Policy(self._model, strategy, probabilities)

    def _own(self, state: State) -> State:
        if not isinstance(state, State):
            raise TypeError(f"the state must be one that this environment gave, not {type(state).__name__}")
        if state._model != self._model:
            raise InvalidArgumentError(f"this state is of {state._model.task!r}, and not of {self.task!r}")
        return state

    def __eq__(self, other: object) -> bool:
        return self.task == other.task if isinstance(other, Env) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.task)

    def __repr__(self) -> str:
        return f"<rl.jax.Env of {self.task!r}>"


def _one_integer(value: ArrayLike | Action, name: str) -> jax.Array:
    if isinstance(value, Action):
        raise TypeError(f"the {name} must be an integer, not an Action; task.to_number gives an action's number")
    array = jnp.asarray(value)
    if not jnp.issubdtype(array.dtype, jnp.integer):
        raise TypeError(f"the {name} must be an integer, not {array.dtype}")
    if array.ndim:
        raise InvalidArgumentError(f"give one {name}, not an array of shape {array.shape}; jax.vmap makes a batch")
    return array.astype(jnp.int32)


def _one_game(state: State) -> State:
    if shape := jnp.shape(state.current_player):
        raise InvalidArgumentError(f"give one state, not a batch of shape {shape}; jax.vmap makes a batch")
    return state


def _opened(model: Model, words: jax.Array) -> State:
    return roll_on(steps.start(model), words, model.most_opening_rolls)


def _stepped(state: State, action: jax.Array, words: jax.Array) -> State:
    return steps.pay(roll_on(steps.decide(_one_game(state), action), words, state._model.most_rolls_a_step))


@partial(jax.jit, static_argnums=0)
def _init(model: Model, key: jax.Array) -> State:
    return _opened(model, *words_for(key, model.most_opening_rolls))


@jax.jit
def _step(state: State, action: jax.Array, key: jax.Array) -> State:
    return _stepped(state, action, *words_for(key, state._model.most_rolls_a_step))


@jax.jit
def _step_and_reset(state: State, action: jax.Array, key: jax.Array) -> State:
    step_words, opening_words = words_for(key, state._model.most_rolls_a_step, state._model.most_opening_rolls)
    old, new = _stepped(state, action, step_words), _opened(state._model, opening_words)
    going_on: State = jax.tree.map(partial(jnp.where, old.terminated), new, old)
    return going_on.replace(rewards=old.rewards, terminated=old.terminated, illegal=old.illegal)


@jax.jit
def _decide(state: State, action: jax.Array) -> State:
    return steps.pay(steps.decide(_one_game(state), action))


@jax.jit
def _roll(state: State, outcome: jax.Array) -> State:
    chances = state._model.chances
    can_show = (outcome >= 0) & (outcome < chances.shape[1]) & (look_up(chances, state._phase, outcome) > 0)
    return steps.pay(steps.land(state, outcome, steps.is_rolling(_one_game(state)) & can_show))
