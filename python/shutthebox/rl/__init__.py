"""Reinforcement learning: native environments, and an exact grade for any agent. Needs the extra `[rl]`.

Importing it registers `ShutTheBox-v1` with Gymnasium. The modules `rl.jax`, `rl.pettingzoo`, `rl.sb3`,
`rl.rllib` and `rl.openspiel` load, with their frameworks, when first used.
"""

from importlib import import_module
from types import ModuleType

from shutthebox.rl._needs import needs

with needs("shutthebox.rl", "gymnasium", "gymnasium", "numpy"):
    from gymnasium import register, registry

from shutthebox.rl.agent import Agent
from shutthebox.rl.batch import BatchEnv
from shutthebox.rl.env import ShutTheBoxEnv
from shutthebox.rl.model import Tables, tables
from shutthebox.rl.self_play import SelfPlayEnv
from shutthebox.rl.task import Task
from shutthebox.rl.truth import Grade, Mdp, Optimal, evaluate, exploitability, mdp
from shutthebox.rl.vector import ShutTheBoxVectorEnv

__all__ = [
    "Agent",
    "BatchEnv",
    "Grade",
    "Mdp",
    "Optimal",
    "SelfPlayEnv",
    "ShutTheBoxEnv",
    "ShutTheBoxVectorEnv",
    "Tables",
    "Task",
    "evaluate",
    "exploitability",
    "mdp",
    "tables",
]

# Gymnasium warns of a second registration, as after a reload.
if "ShutTheBox-v1" not in registry:
    register("ShutTheBox-v1", "shutthebox.rl:ShutTheBoxEnv", vector_entry_point="shutthebox.rl:ShutTheBoxVectorEnv")


def __getattr__(name: str) -> ModuleType:
    if name in ("jax", "openspiel", "pettingzoo", "rllib", "sb3"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
