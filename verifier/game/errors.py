"""The one family of exceptions."""


class Error(Exception):
    """Base of every exception that tictacproof raises on purpose."""


class InputError(Error, ValueError):
    """A board, file, option or position is not usable. The message names the cause."""


class InvalidCertificate(Error):
    """The checker refused a certificate, or it proves something other than what was asked."""


class LimitReached(Error):
    """Time or memory ran out before there was an answer."""


class EngineError(Error):
    """An engine failed, or its proof was refused. This is a fault in tictacproof or in a solver it runs."""


class ReadingWarning(InputError, UserWarning):
    """A file has more than one reading, so none was taken. The message shows each, and the format to give."""
