"""Verbs that give chances, and change nothing."""
