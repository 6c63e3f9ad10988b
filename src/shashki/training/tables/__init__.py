"""Building endgame tables by retrograde analysis."""
