"""A dungeon made as it is explored, a throw of all the dice a tile."""
