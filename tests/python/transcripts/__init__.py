"""Seeded scenarios, and their recorded answers."""
