"""The entries of the two bestiaries, the GM's own and the built-in one: their format, storing and finding."""
