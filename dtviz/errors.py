"""The one error that users are meant to see."""


class InputError(ValueError):
    """A bad table or setting. The message is written for the user and says what to do."""
