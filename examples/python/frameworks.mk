# The recipes and tests that need PyTorch. Included by the Makefile at the root.

# RLlib pins an old Gymnasium, so only the first of these has the newest.
PPO := target/ppo
FRAMEWORKS := target/frameworks
RECIPES := maskable_ppo torchrl_ppo tianshou_dqn rllib_ppo rllib_self_play ray_simulation
# The extension is built for the stable ABI, so another Python can use it where it lies.
# RLlib keeps agents in sets, so its seed alone does not repeat a run of self-play.
OFFLINE_PYTHON := PYTHONHASHSEED=0 PYTHONPATH="$(CURDIR)/python" examples/python/offline.sh $(FRAMEWORKS)/bin/python

.PHONY: test-ppo test-frameworks test-adapters $(RECIPES:%=recipe-%)

test-ppo: develop $(PPO)/.group-ppo ## Test the Stable-Baselines3 adapter and train MaskablePPO (fetches PyTorch)
	PYTHONPATH=python $(PPO)/bin/python -m pytest -m ppo tests/python/test_rl_sb3.py
	PYTHONPATH=python $(PPO)/bin/python examples/python/maskable_ppo.py

test-frameworks: test-adapters $(RECIPES:%=recipe-%) ## Test with SB3, TorchRL, Tianshou and Ray, and run their recipes

test-adapters: develop $(FRAMEWORKS)/.group-frameworks
	$(OFFLINE_PYTHON) -m pytest -m ppo tests/python/test_rl_sb3.py tests/python/test_rl_frameworks.py

$(RECIPES:%=recipe-%): recipe-%: develop $(FRAMEWORKS)/.group-frameworks
	$(OFFLINE_PYTHON) examples/python/$*.py

# conda-forge has a small PyTorch for the CPU. On Linux, PyPI's brings gigabytes of CUDA.
WITH_TORCH = micromamba create --yes --quiet --prefix "$(CURDIR)/$(@D)" -c conda-forge python=3.11 pytorch-cpu pip

$(PPO)/.created:
	if command -v micromamba >/dev/null; then $(WITH_TORCH); else $(PYTHON) -m venv $(PPO); fi
	$(PPO)/bin/python -m pip install --quiet "pip>=25.1"
	@touch $@

$(FRAMEWORKS)/.created:
	@command -v micromamba >/dev/null || { echo "This needs micromamba, for a PyTorch without CUDA."; exit 1; }
	$(WITH_TORCH)
	$(FRAMEWORKS)/bin/python -m pip install --quiet "pip>=25.1"
	@touch $@

$(PPO)/.group-ppo: $(PPO)/.created
$(FRAMEWORKS)/.group-frameworks: $(FRAMEWORKS)/.created
$(PPO)/.group-ppo $(FRAMEWORKS)/.group-frameworks: pyproject.toml
	$(@D)/bin/python -m pip install --quiet --group $(@F:.group-%=%)
	@touch $@
