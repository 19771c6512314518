"""What a fight is made of: creatures, state, events, the fold and the game's tables."""
