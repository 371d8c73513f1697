"""The game as pure functions, for `jax.jit`, `jax.vmap` and `jax.lax.scan`. Needs the extra `[jax]`."""

from shutthebox.rl._needs import needs

with needs(__name__, "jax", "jax"):
    import jax  # noqa: F401

from shutthebox.rl.jax.env import Env
from shutthebox.rl.jax.state import State

__all__ = ["Env", "State"]
