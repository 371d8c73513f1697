# The tests, examples and benchmark of `rl.jax`. Included by the Makefile at the root.

.PHONY: test-jax-env test-jax bench-jax

# In a process of its own, since JAX starts threads and other tests fork.
test-jax-env: develop $(VENV)/.group-test ## Test the environment in JAX against the core
	$(BIN)/pytest tests/jax

test-jax: develop $(VENV)/.group-jax-examples ## Train PPO and search with mctx in JAX, and grade both exactly
	$(BIN)/python examples/python/jax_ppo.py --plot target/jax_ppo.png
	$(BIN)/python examples/python/jax_mctx.py

bench-jax: develop $(VENV)/.group-jax ## Time the environment in JAX beside one that is written for a single game
	$(BIN)/python benches/jax_speed.py
