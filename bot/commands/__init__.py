"""What each subcommand of `drowning` does."""
