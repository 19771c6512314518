"""The verb that fights the encounter out many times."""
