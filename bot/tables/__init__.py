"""A move's path (lock, apply, commit), and everything about a table that involves the time."""
