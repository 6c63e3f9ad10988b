"""Many people playing at once: `python -m benchmarks.load --help`. The fault tests use the same players."""
