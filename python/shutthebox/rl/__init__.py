"""Reinforcement learning: native environments, and an exact grade for any agent. Needs the extra `[rl]`."""

from shutthebox.rl.batch import BatchEnv
from shutthebox.rl.task import Task
from shutthebox.rl.truth import Grade, Mdp, Optimal, evaluate, mdp

__all__ = ["BatchEnv", "Grade", "Mdp", "Optimal", "Task", "evaluate", "mdp"]
