"""Matches between engines, with `rules` as the referee."""
