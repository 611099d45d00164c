"""Measures speed and memory: `python -m tests.benchmark`. docs/performance.md has the methods and the figures."""
