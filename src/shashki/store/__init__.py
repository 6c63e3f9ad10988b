"""The database, which is the only truth, and the bus, which only signals."""
