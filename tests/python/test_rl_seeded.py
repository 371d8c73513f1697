"""A seed keeps its dice, and an observation its layout: seeded games, with what version 0.1 answered.

Each case of tests/seeded.jsonl has the arguments of a call, and its `answer`. A batch takes the actions of `sample`.
"""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

FILE = Path(__file__).resolve().parents[1] / "seeded.jsonl"
STEPS = 24


def digest(arrays):
    """The same on every platform, and for every type of array."""
    return hashlib.sha256(repr([array.astype(np.float64).tolist() for array in arrays]).encode()).hexdigest()[:12]


def batch(rules, format, size, **options):
    """What the last environment shows, in words that tell what has changed, and a digest of everything."""
    env, actions, arrays = rl.BatchEnv(size, rules, format, **options), [], []
    env.reset()
    for _ in range(STEPS):
        actions.append(env.sample())
        obs, mask, reward, done = env.step(actions[-1])
        arrays += [obs, mask, reward, done]
    return {
        "actions": [int(each[-1]) for each in actions],
        "faces": sorted(env.position(size - 1).faces or ()),
        "obs": int(obs[-1]) if obs.ndim == 1 else "".join(map(str, obs[-1].astype(int))),
        "legal": np.flatnonzero(mask[-1]).tolist(),
        "digest": digest(arrays),
    }


def simulate(rules, format, bots, **run):
    if format.players == 1:
        found = stb.simulate(bots[0], rules, **run)
        return {"mean": found.mean, "shut_rate": found.shut_rate}
    found = stb.simulate_match(bots, rules, format, **run)
    return {"wins": list(found.wins), "draws": list(found.draws)}


def answer_to(case):
    kind, options = case["format"]
    call = {"batch": batch, "simulate": simulate}[case["call"]]
    return call(stb.Rules(**case["rules"]), getattr(stb.Format, kind)(**options), **case["with"])


@pytest.mark.parametrize("line", FILE.read_text(encoding="utf-8").splitlines(), ids=lambda it: json.loads(it)["name"])
def test_a_seeded_case_goes_as_recorded(line):
    case = json.loads(line)
    assert answer_to(case) == case["answer"]
