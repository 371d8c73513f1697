"""Plays the scenarios of `rl.BatchEnv` and the Gymnasium vector environment."""

import pickle
from typing import Any

import numpy as np
from numpy.typing import NDArray

import shutthebox as stb
from shutthebox import rl
from transcripts import players
from transcripts.chance import Chance
from transcripts.facts import Facts
from transcripts.games import states
from transcripts.scenarios import Scenario

AUTORESET_MODES = {"same": "SameStep", "next": "NextStep", "disabled": "Disabled"}
# The digests hold the types of the arrays too.
AS_INT8 = {"dtype": np.int8, "mask_dtype": np.int8}


def task_arguments(scenario: Scenario, chance: Chance) -> dict[str, Any]:
    rules, format = scenario.rules, scenario.format
    seat = chance.within(0, format.players - 1)
    arguments = {"rules": rules.build(), "format": format.build(), "seat": seat}
    if not scenario.players:
        return arguments | {"reward": chance.pick(["score", "shut"])}
    return arguments | {"opponent": players.build(scenario.players[0], rules, format, int(seat == 0), chance)}


def has_indices(scenario: Scenario) -> bool:
    return states(scenario.rules, scenario.format) < 2**63


def any_observation(scenario: Scenario, chance: Chance) -> str:
    return chance.pick(["vector", "vector", "dict", "index" if has_indices(scenario) else "vector"])


def spoiled(actions: NDArray[np.int64], task: rl.Task, chance: Chance) -> NDArray[np.int64]:
    """With a few actions that are mostly illegal. Some would be legal if they were cut down to fewer bits."""
    actions = actions.copy()
    for _ in range(1 + min(len(actions) // 16, 40)):
        env = chance.within(0, len(actions) - 1)
        wrapping = int(actions[env]) % 256 + chance.pick([2**8, 2**16, 2**32, -(2**32)])
        in_range = chance.within(0, task.pass_action)
        actions[env] = chance.pick([in_range, in_range, task.pass_action, task.num_actions, -1, wrapping, -(2**63)])
    return actions


def describe(env: rl.BatchEnv, scenario: Scenario, at: int) -> tuple[Any, ...]:
    task, position = env.task, env.position(at)
    index = task.index(position) if has_indices(scenario) else None
    seen = task.vector(position).astype(np.int8), task.mask(position).astype(np.int8), task.payoff(position), index
    return *seen, position.player, position.round, position.boxes, position.scores, position.finished


def batch(scenario: Scenario, chance: Chance) -> Facts:
    steps, illegal = scenario.steps, chance.pick(["end", "end", "end", "raise"])
    arguments = task_arguments(scenario, chance) | {"observation": any_observation(scenario, chance)}
    env = rl.BatchEnv(scenario.size, **arguments, **AS_INT8, illegal=illegal, seed=chance.word())
    yield "arguments", (env.task.seat, env.task.reward, env.observation, illegal)
    obs, mask = env.observe() if chance.one_in(4) else env.reset()
    yield "start", (obs, mask)
    # The resets come late, so that episodes have time to end. Half of the batches are never pickled.
    pickle_at = chance.within(1, 2 * steps)
    reset_at, reseed_at = (chance.within(steps * 3 // 4, steps - 1) for _ in range(2))
    result = None
    for step in range(steps):
        if step == pickle_at:
            env = pickle.loads(pickle.dumps(env))
            yield f"{step}: unpickled", (env.observe(), env.illegal)
        if step in (reset_at, reseed_at):
            obs, mask = env.reset(chance.word() if step == reseed_at else None)
            yield f"{step}: reset", (obs, mask, env.illegal)
        actions = mask.argmax(axis=1).astype(np.int32) if chance.one_in(8) else env.sample()
        yield f"{step}: actions", actions
        tried = spoiled(actions.astype(np.int64), env.task, chance) if chance.one_in(6 + steps // 40) else actions
        try:
            result = env.step(tried, out=result if chance.one_in(4) else None)
        except stb.IllegalMoveError:
            yield f"{step}: refused", env.observe()
            result = env.step(actions)
        mask = result[1]
        yield f"{step}: obs, mask, reward, done, illegal", (result, env.illegal)
        if chance.one_in(1 + steps // 40):
            yield f"{step}: position", describe(env, scenario, chance.within(0, scenario.size - 1))


def released_info(info: dict[str, Any]) -> tuple[Any, ...]:
    """A later release may add keys."""
    keys = ("action_mask", "_action_mask", "illegal_action", "_illegal_action", "final_obs", "_final_obs")
    final = released_info(info["final_info"]) if "final_info" in info else None
    return *(info.get(key) for key in keys), final, info.get("_final_info")


def vector(scenario: Scenario, chance: Chance) -> Facts:
    mode = AUTORESET_MODES[scenario.name.split("-")[1]]
    arguments = task_arguments(scenario, chance) | {"observation": any_observation(scenario, chance)}
    env = rl.ShutTheBoxVectorEnv(scenario.size, **arguments, **AS_INT8, autoreset_mode=mode)

    def reset(seed: Any, where: NDArray[np.bool_] | None = None) -> tuple[Any, ...]:
        obs, info = env.reset(seed=seed, options=None if where is None else {"reset_mask": where})
        return obs, released_info(info)

    yield "start", reset(chance.word() >> 1)
    pickle_at = chance.within(1, 2 * scenario.steps)
    for step in range(scenario.steps):
        if step == pickle_at:
            env = pickle.loads(pickle.dumps(env))
        actions = spoiled(env.sample(), env.task, chance) if chance.one_in(6) else env.sample()
        obs, reward, terminated, truncated, info = env.step(actions)
        yield f"{step}: step", (actions, obs, reward, terminated, truncated, released_info(info))
        if mode == "Disabled" and terminated.any():
            yield f"{step}: reset of the ended", reset(None, terminated)
        if chance.one_in(16):
            seeds = [chance.word() if chance.one_in(2) else None for _ in range(scenario.size)]
            yield f"{step}: reset of some", reset(seeds, np.array([chance.one_in(3) for _ in seeds]))
