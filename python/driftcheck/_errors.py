"""What a call may raise, or warn of."""


class InputError(ValueError):
    """The input is wrong. The message names the keyword, or the file and the place."""


class WorkError(RuntimeError):
    """The input was acceptable, but the work could not be finished."""


class PrecisionError(WorkError):
    """The arithmetic in use cannot give a trustworthy answer."""


class DriftcheckWarning(UserWarning):
    """Something that the caller may have got wrong, or that was left out."""
