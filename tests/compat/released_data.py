"""Compares today's JSON with what a release gave."""

import pytest


def assert_holds(found: object, released: object, where: str = "") -> None:
    """Today's data may have further fields, and figures may differ by rounding."""
    if isinstance(released, dict):
        assert isinstance(found, dict) and released.keys() <= found.keys(), f"{where}: {found} lacks some of {released}"
        for name, value in released.items():
            assert_holds(found[name], value, f"{where}.{name}")
    elif isinstance(released, list):
        assert isinstance(found, list) and len(found) == len(released), f"{where}: {found} was {released}"
        for at, value in enumerate(released):
            assert_holds(found[at], value, f"{where}[{at}]")
    else:
        expected = pytest.approx(released, rel=1e-12, abs=1e-12) if isinstance(released, float) else released
        assert found == expected, f"{where}: {found} was {released}"
