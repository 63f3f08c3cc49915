"""The real bot in its own process, over real HTTP and WebSocket, against a stand-in for Discord."""
