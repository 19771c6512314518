"""The subcommands of `tussle`, a file a topic. Each imports what it needs as it runs, to start fast."""
