from games.models.operations import Pulse, Revocation
from games.models.players import Block, Player
from games.models.results import MatchScore, Rating, Review, RoundScore, Standing
from games.models.rooms import Move, Room, Round, Seat
from games.models.talk import ChatLine, Report

__all__ = [
    "Block",
    "ChatLine",
    "MatchScore",
    "Move",
    "Player",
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
