"""A network for RLlib's PPO that keeps to the mask. Needs `ray[rllib]` and PyTorch."""

from __future__ import annotations

from typing import Any

from gymnasium.spaces import Dict, Space

from shutthebox.errors import InvalidArgumentError
from shutthebox.rl._needs import needs
from shutthebox.rl.agent import Agent

with needs(__name__, '"ray[rllib]" torch', "ray", "torch"):
    import torch
    from ray.rllib.algorithms.ppo.ppo_catalog import PPOCatalog
    from ray.rllib.algorithms.ppo.torch.default_ppo_torch_rl_module import DefaultPPOTorchRLModule
    from ray.rllib.core.columns import Columns

__all__ = ["MaskedPPOModule"]

_MASK = "action_mask"
# Finite, since the entropy and the KL divergence multiply it by a probability of 0.
_ILLEGAL_LOGIT = -1e9


class MaskedPPOModule(DefaultPPOTorchRLModule):
    """PPO's default network, for observations that are a dict of the vector, under any key, and "action_mask"."""

    def __init__(self, *, observation_space: Space[Any], catalog_class: type | None = None, **options: Any) -> None:
        # RLlib would log an error of the catalog's as a warning, and go on.
        self._vector_key = _vector_key(observation_space)
        super().__init__(observation_space=observation_space, catalog_class=catalog_class or _VectorCatalog, **options)

    def as_agent(self) -> Agent:
        """Takes the likeliest legal action, by the weights that the module has when it is asked."""

        def likeliest(obs: Any, mask: Any) -> Any:
            device = next(self.parameters()).device
            shown = {self._vector_key: torch.tensor(obs, device=device), _MASK: torch.tensor(mask, device=device)}
            return self.forward_inference({Columns.OBS: shown})[Columns.ACTION_DIST_INPUTS].argmax(dim=-1)

        return Agent(likeliest)

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> Any:
        """The critic's values, which do not depend on the mask."""
        return super().compute_values(self._with_vectors(batch), embeddings)

    def _forward(self, batch: dict[str, Any], **options: Any) -> dict[str, Any]:
        return _masked(super()._forward(self._with_vectors(batch), **options), batch)

    def _forward_train(self, batch: dict[str, Any], **options: Any) -> dict[str, Any]:
        return _masked(super()._forward_train(self._with_vectors(batch), **options), batch)

    def _with_vectors(self, batch: dict[str, Any]) -> dict[str, Any]:
        """A copy, since RLlib uses a batch more than once."""
        return {**batch, Columns.OBS: batch[Columns.OBS][self._vector_key].float()}


class _VectorCatalog(PPOCatalog):
    """Builds the networks for the vector alone."""

    def __init__(self, observation_space: Dict, action_space: Space[Any], model_config_dict: Any) -> None:
        super().__init__(observation_space[_vector_key(observation_space)], action_space, model_config_dict)


def _vector_key(space: Space[Any]) -> str:
    if not isinstance(space, Dict) or len(space) != 2 or _MASK not in space.spaces:
        raise InvalidArgumentError(f'the environment needs observation="dict", with the key "{_MASK}"; it has {space}')
    return next(key for key in space if key != _MASK)


def _masked(output: dict[str, Any], batch: dict[str, Any]) -> dict[str, Any]:
    logits = output[Columns.ACTION_DIST_INPUTS].masked_fill(batch[Columns.OBS][_MASK] == 0, _ILLEGAL_LOGIT)
    return output | {Columns.ACTION_DIST_INPUTS: logits}
