"""The optional rules of Great & Small. Nothing here keeps a state, and every roll takes its dice."""
