"""The errors that plainpress raises on purpose."""


class PlainpressError(Exception):
    """The work cannot start or go on. The message names the cause, and is meant for the user."""


class OutageError(PlainpressError):
    """A server does not answer. Unlike a wrong setting, this may be temporary."""


class NewerFormatError(PlainpressError):
    """Stored data is of a format version that only a later release can read. It must be left as it is."""
