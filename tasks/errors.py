"""The errors that plainpress raises on purpose."""


class PlainpressError(Exception):
    """The work cannot start or go on. The message names the cause, and is meant for the user."""


class OutageError(PlainpressError):
    """A server does not answer. Unlike a wrong setting, this may be temporary."""


class AnswersAwaitedError(PlainpressError):
    """A job with `llm_batch` has written its requests. It goes on when it is run again with their answers."""


class NoGpuError(PlainpressError):
    """CUDA was asked for, and ONNX Runtime cannot use it."""


class NewerFormatError(PlainpressError):
    """Stored data is of a format version that only a later release can read. It must be left as it is."""
