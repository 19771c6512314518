"""The order of play: whose turn it is, and what is due."""
