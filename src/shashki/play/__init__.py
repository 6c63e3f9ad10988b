"""A game between seats: clocks, offers and take-backs. It is handed the time, and does no I/O."""
