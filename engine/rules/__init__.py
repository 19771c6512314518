"""The combat rules. Each reads the state, asks the table for dice and emits events."""
