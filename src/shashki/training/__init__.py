"""Self-play, fitting the network and building tables. Never imported at play time."""
