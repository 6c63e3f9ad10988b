"""Hub, the text protocol that draughts interfaces speak with engines: both of its ends."""
