"""Every refusal has a code. `games.messages` puts the code into the player's language."""


class GameError(Exception):
    def __init__(self, code: str, **details: int | str) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


class Invalid(GameError):
    """The input is not a move, an amount or an option at all."""


class Illegal(GameError):
    """The input is well formed, but the rules do not allow it here."""


class Conflict(GameError):
    """The request was made for a state that has passed."""


class Forbidden(GameError):
    """The request is somebody else's to make."""


class Missing(GameError):
    """The request names something that does not exist."""


class TooMany(GameError):
    """The request would pass a stated limit."""
