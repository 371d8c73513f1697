"""These tests spend most of their time compiling programs that then run for a moment."""

import jax

jax.config.update("jax_disable_most_optimizations", True)
