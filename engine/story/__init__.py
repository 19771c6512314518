"""Events and state in words, for any screen or export."""
