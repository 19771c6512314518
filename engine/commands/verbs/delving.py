"""Verbs for exploring a dungeon."""
