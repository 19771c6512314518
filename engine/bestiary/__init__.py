"""Monsters: stat lines, the built-in bestiary, and the GM's own."""
