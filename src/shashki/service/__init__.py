"""Use cases: load, decide, commit, publish. `Site` puts them together."""
