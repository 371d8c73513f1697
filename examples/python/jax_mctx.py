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

ENV = rl.jax.Env(stb.Rules(6, one_die="never"))
SCORE = jnp.asarray(rl.tables(ENV.task.rules).score, jnp.float32)


def prior(states: rl.jax.State) -> jax.Array:
    """All legal actions alike. A learned policy would go here."""
    return jnp.where(states.legal_action_mask, 0.0, -1e9)


def guess(states: rl.jax.State) -> jax.Array:
    """The reward if the turn ended now, which tells no two answers to a roll apart. A learned value would go here."""
    return -SCORE[states.boxes[:, 0]]


def decide(_weights: None, _key: jax.Array, actions: jax.Array, states: rl.jax.State) -> tuple[Any, rl.jax.State]:
    states = jax.vmap(ENV.decide)(states, actions)
    chance_logits = jnp.log(ENV.chances(states))
    return mctx.DecisionRecurrentFnOutput(chance_logits=chance_logits, afterstate_value=guess(states)), states


def roll(_weights: None, _key: jax.Array, outcomes: jax.Array, states: rl.jax.State) -> tuple[Any, rl.jax.State]:
    states = jax.vmap(ENV.roll)(states, outcomes)
    output = mctx.ChanceRecurrentFnOutput(
        action_logits=prior(states), value=guess(states), reward=states.rewards[:, 0], discount=1.0 - states.terminated
    )
    return output, states


@partial(jax.jit, static_argnums=0)
def search(simulations: int, states: rl.jax.State) -> jax.Array:
    """The share of the visits that each action gets. It is the same for a state wherever that is in the batch."""

    def from_one(state: rl.jax.State) -> Any:
        states = jax.tree.map(lambda field: field[None], state)
        root = mctx.RootFnOutput(prior_logits=prior(states), value=guess(states), embedding=states)
        key, illegal = jax.random.key(0), ~states.legal_action_mask
        found = mctx.stochastic_muzero_policy(
            None, key, root, decide, roll, simulations, illegal, dirichlet_fraction=0.0
        )
        return found.action_weights[0]

    return jax.vmap(from_one)(states)


def regret(simulations: int) -> float:
    def agent(obs: Any, _mask: Any) -> jax.Array:
        return search(simulations, ENV.state_of(ENV.task.to_position(obs))).argmax(axis=1)

    return stb.evaluate(rl.Agent(agent), ENV.task.rules).regret


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, nargs="+", default=[4, 32, 256])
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
