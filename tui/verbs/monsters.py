"""Verbs for the bestiary."""
