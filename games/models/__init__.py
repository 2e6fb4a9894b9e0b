"""Tables and their constraints. Only `games.play` writes to them."""

from games.models.challenges import Challenge
from games.models.codes import Board, Contest, Ending, Game, Mode, Opponent, Result, Side, Status
from games.models.ledger import LedgerEntry
from games.models.live import Heartbeat, Notice, Presence, Submission
from games.models.matches import Match, Move, Seat, Series, Voiding
from games.models.players import Block, Player, Standing
from games.models.ratings import Rating, RatingChange
from games.models.site_settings import SiteSettings

__all__ = [
    "Block", "Board", "Challenge", "Contest", "Ending", "Game", "Heartbeat", "LedgerEntry",
    "Match", "Mode", "Move", "Notice", "Opponent", "Player", "Presence",
    "Rating", "RatingChange", "Result",
    "Seat", "Series", "Side", "SiteSettings", "Standing", "Status", "Submission", "Voiding",
]  # fmt: skip
