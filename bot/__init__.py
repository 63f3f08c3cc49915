"""A Discord game master for Drowning and Falling."""
