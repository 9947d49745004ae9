"""The exceptions that the command reports as a one-line message instead of a traceback."""


class InputError(ValueError):
    """The input is invalid. The message is one line that names the file, the line number and the cause."""


class MissingExtraError(ImportError):
    """An optional dependency is not installed. The message contains the command that installs it."""


class WorkerError(RuntimeError):
    """A worker process ended before it returned its result."""
