"""Odds and forecasts, found by running the real rules with other dice."""
