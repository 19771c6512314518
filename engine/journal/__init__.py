"""The log file, and the history of commands that it holds."""
