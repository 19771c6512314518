"""The ways Tussle says no. Each carries one plain message, and nothing has changed when it is raised."""


class Refusal(Exception):
    """A command, a file or a value that cannot be used."""


class Forbidden(Refusal):
    """A rule stands in the way; `force` overrides it."""


class Unfinished(Refusal):
    """A command that is right so far but needs more words."""


class LogError(Refusal):
    """A log that cannot be read or written."""


class LogBusy(LogError):
    """Another process is writing the log."""
