"""SQLite storage. It keeps snapshots and events as text, and knows no game."""
