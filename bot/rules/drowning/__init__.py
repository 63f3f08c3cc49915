"""The rules of Drowning and Falling. Start at `engine`."""
