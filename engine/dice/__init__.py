"""Dice: their notation, their chances, and where their results come from."""
