from games.models.matches import Move, Room, Round, Seat
from games.models.operations import OutboxEntry, Pulse, Revocation
from games.models.players import Player, PlayerBlock
from games.models.results import MatchScore, Rating, Review, RoundScore, Standing
from games.models.talk import ChatLine, Report

__all__ = [
    "ChatLine",
    "MatchScore",
    "Move",
    "OutboxEntry",
    "Player",
    "PlayerBlock",
    "Pulse",
    "Rating",
    "Report",
    "Review",
    "Revocation",
    "Room",
    "Round",
    "RoundScore",
    "Seat",
    "Standing",
]
