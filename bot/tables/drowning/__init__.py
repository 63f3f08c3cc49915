"""A Drowning and Falling game at a table: who may do what, and when."""
