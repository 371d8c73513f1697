"""Searches the solo game with mctx's stochastic MuZero, on the true rules, and grades the search exactly.

It fails unless the regret falls as the search gets more simulations. Needs `shutthebox[jax]` and `mctx`.
"""

import argparse
from functools import partial
from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp
import mctx

import shutthebox as stb
from shutthebox import rl
from shutthebox.rl.jax import Env, State

ENV = Env(stb.Rules(6, one_die="never"))
SCORE = jnp.asarray(rl.tables(ENV.task.rules).score, jnp.float32)


def prior(states: State) -> jax.Array:
    """All legal actions alike. A learned policy would go here."""
    return jnp.where(states.legal_action_mask, 0.0, -1e9)


def guess(states: State) -> jax.Array:
    """As if half the points were yet to be shut, which tells no two answers apart. A learned value would go here."""
    return -0.5 * SCORE[states.boxes[:, 0]]


def decide(_weights: None, _key: jax.Array, actions: jax.Array, states: State) -> tuple[Any, State]:
    states = jax.vmap(ENV.decide)(states, actions)
    chance_logits = jnp.log(ENV.chances(states))
    return mctx.DecisionRecurrentFnOutput(chance_logits=chance_logits, afterstate_value=guess(states)), states


def roll(_weights: None, _key: jax.Array, outcomes: jax.Array, states: State) -> tuple[Any, State]:
    states = jax.vmap(ENV.roll)(states, outcomes)
    output = mctx.ChanceRecurrentFnOutput(
        action_logits=prior(states), value=guess(states), reward=states.rewards[:, 0], discount=1.0 - states.terminated
    )
    return output, states


@partial(jax.jit, static_argnums=0)
def search(simulations: int, states: State) -> Any:
    """The share of the visits that each action gets. It is the same for a state wherever that is in the batch."""

    def from_one(state: State) -> Any:
        states = jax.tree.map(lambda field: field[None], state)
        root = mctx.RootFnOutput(prior_logits=prior(states), value=guess(states), embedding=states)
        key, illegal = jax.random.key(0), ~states.legal_action_mask
        found = mctx.stochastic_muzero_policy(
            None, key, root, decide, roll, simulations, illegal, dirichlet_fraction=0.0
        )
        return found.action_weights[0]

    return jax.lax.map(from_one, states)


def regret(simulations: int) -> float:
    def agent(obs: Any, _mask: Any) -> Any:
        return search(simulations, ENV.state_of(ENV.task.to_position(obs))).argmax(axis=1)

    return stb.evaluate(rl.Agent(agent, pad=False), ENV.task.rules).regret


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, nargs="+", default=[8, 32, 128])
    budgets = sorted(parser.parse_args().simulations)

    print(f"Regret of the easy bot: {stb.evaluate('easy', ENV.task.rules).regret:.4f}")
    regrets = []
    for simulations in budgets:
        regrets.append(regret(simulations))
        print(f"Regret with {simulations} simulations: {regrets[-1]:.4f}", flush=True)
    if any(later >= earlier for earlier, later in pairwise(regrets)):
        raise SystemExit("More simulations did not lower the regret.")


if __name__ == "__main__":
    main()
