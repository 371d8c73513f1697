"""Seeded scenarios, and what the release answered to them. docs/releasing.md tells how to use and record them."""
