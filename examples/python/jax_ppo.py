"""PPO in self-play on the nine-tile duel: several seeds at once, wholly inside one jit, with exact exploitability.

It fails unless every seed ends below a quarter of the easy bot's. Needs `shutthebox[jax,plot]` and `optax`.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax
from matplotlib.figure import Figure

from shutthebox import rl
from shutthebox.rl.jax import Env, State

ENV = Env("tile_count", "duel")
ENVS, STEPS, MINIBATCHES, HIDDEN = 256, 16, 4, 32
CLIP, TRACE_DECAY, ENTROPY_BONUS = 0.2, 0.7, 0.003
OPTIMIZER = optax.adam(4e-3)

Weights = dict[str, jax.Array]


class Samples(NamedTuple):
    states: State
    actions: jax.Array
    log_chances: jax.Array
    advantages: jax.Array
    returns: jax.Array


def new_weights(key: jax.Array) -> Weights:
    hidden, out = jax.random.split(key)
    return {
        "hidden": 0.3 * jax.random.normal(hidden, (*ENV.observation_shape, HIDDEN)),
        "bias": jnp.zeros(HIDDEN),
        "out": 0.01 * jax.random.normal(out, (HIDDEN, ENV.num_actions + 1)),
    }


def network(weights: Weights, obs: jax.Array, mask: jax.Array) -> tuple[jax.Array, jax.Array]:
    """The logits of the actions, and the mover's value."""
    out = jax.nn.relu(obs @ weights["hidden"] + weights["bias"]) @ weights["out"]
    return jnp.where(mask, out[..., :-1], -1e9), out[..., -1]


def judge(weights: Weights, states: State) -> tuple[jax.Array, jax.Array]:
    logits, values = network(weights, states.observation, states.legal_action_mask)
    return jax.nn.log_softmax(logits), values


def pick(rows: jax.Array, columns: jax.Array) -> jax.Array:
    return jnp.take_along_axis(rows, columns[:, None], axis=1)[:, 0]


def collect(weights: Weights, states: State, key: jax.Array) -> tuple[State, Samples]:
    def step(states: State, key: jax.Array) -> tuple[State, Any]:
        choice_key, dice_key = jax.random.split(key)
        log_chances, values = judge(weights, states)
        actions = jax.random.categorical(choice_key, log_chances)
        after = jax.vmap(ENV.step_and_reset)(states, actions, jax.random.split(dice_key, ENVS))
        # What one player wins the other loses, so a value changes sign with the mover.
        signs = jnp.where(after.current_player == states.current_player, 1, -1) * ~after.terminated
        rewards = pick(after.rewards, states.current_player)
        return after, ((states, actions, pick(log_chances, actions)), (values, rewards, signs))

    def step_back(later: tuple[jax.Array, jax.Array], now: Any) -> tuple[Any, tuple[jax.Array, jax.Array]]:
        (later_values, later_advantages), (values, rewards, signs) = later, now
        advantages = rewards + signs * (later_values + TRACE_DECAY * later_advantages) - values
        return (values, advantages), (advantages, values + advantages)

    states, (decisions, outcomes) = jax.lax.scan(step, states, jax.random.split(key, STEPS))
    last = judge(weights, states)[1], jnp.zeros(ENVS)
    advantages, returns = jax.lax.scan(step_back, last, outcomes, reverse=True)[1]
    asked, actions, log_chances = decisions
    return states, Samples(asked, actions, log_chances, advantages, returns)


def loss(weights: Weights, samples: Samples) -> jax.Array:
    log_chances, values = judge(weights, samples.states)
    ratios = jnp.exp(pick(log_chances, samples.actions) - samples.log_chances)
    gains = jnp.minimum(ratios * samples.advantages, ratios.clip(1 - CLIP, 1 + CLIP) * samples.advantages)
    entropies = -(jnp.exp(log_chances) * log_chances).sum(axis=1)
    return jnp.mean(0.25 * (values - samples.returns) ** 2 - gains - ENTROPY_BONUS * entropies)


def train(key: jax.Array, updates: int) -> Weights:
    """The weights after each update."""

    def learn(learner: tuple[Weights, Any], samples: Samples) -> tuple[tuple[Weights, Any], None]:
        weights, moments = learner
        changes, moments = OPTIMIZER.update(jax.grad(loss)(weights, samples), moments)
        return (optax.apply_updates(weights, changes), moments), None

    def update(carry: tuple[Any, State], key: jax.Array) -> tuple[tuple[Any, State], Weights]:
        learner, states = carry
        states, samples = collect(learner[0], states, key)
        minibatches = jax.tree.map(lambda it: it.reshape(MINIBATCHES, -1, *it.shape[2:]), samples)
        learner = jax.lax.scan(learn, learner, minibatches)[0]
        return (learner, states), learner[0]

    weights_key, dice_key, updates_key = jax.random.split(key, 3)
    weights, states = new_weights(weights_key), jax.vmap(ENV.init)(jax.random.split(dice_key, ENVS))
    return jax.lax.scan(update, ((weights, OPTIMIZER.init(weights)), states), jax.random.split(updates_key, updates))[1]


@jax.jit
def likeliest_actions(weights: Weights, obs: jax.Array, mask: jax.Array) -> jax.Array:
    return network(weights, obs, mask)[0].argmax(axis=1)


def draw(steps: list[int], curves: list[list[float]], easy: float) -> Figure:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for seed, curve in enumerate(curves):
        axes.loglog(steps, curve, marker=".", label=f"Seed {seed}")
    axes.axhline(easy, color="gray", linestyle="--", label="The easy bot")
    axes.axhline(easy / 4, color="gray", linestyle=":", label="A quarter of that")
    axes.set(xlabel="Steps", ylabel="Exact exploitability", title="PPO in self-play on the nine-tile duel")
    axes.legend(loc="lower left")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--updates", type=int, default=128)
    parser.add_argument("--plot", type=Path, default=Path("jax_ppo.png"))
    args = parser.parse_args()

    keys = jax.vmap(jax.random.key)(jnp.arange(args.seeds))
    history = jax.jit(jax.vmap(partial(train, updates=args.updates)))(keys)

    def exploitability(seed: int, updates: int) -> float:
        weights = {name: values[seed, updates - 1] for name, values in history.items()}
        return rl.exploitability(partial(likeliest_actions, weights), ENV.task.rules, "duel")

    graded, easy = [1, max(1, args.updates // 16), args.updates], rl.exploitability("easy", ENV.task.rules, "duel")
    steps = [updates * ENVS * STEPS for updates in graded]
    print(f"Exploitability of easy: {easy:.4f}. That of each seed after {', '.join(map(str, steps))} steps:")
    curves = []
    for seed in range(args.seeds):
        curves.append([exploitability(seed, updates) for updates in graded])
        print(f"Seed {seed}:", *(f"{it:.4f}" for it in curves[-1]), flush=True)
    draw(steps, curves, easy).savefig(args.plot, dpi=120)
    print(f"Plot: {args.plot}")
    if max(curve[-1] for curve in curves) >= easy / 4:
        raise SystemExit("A seed is not below a quarter of the easy bot's exploitability.")


if __name__ == "__main__":
    main()
