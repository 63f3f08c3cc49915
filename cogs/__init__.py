"""Commands and buttons. A cog reads the interaction, calls `bot.tables`, and replies."""
