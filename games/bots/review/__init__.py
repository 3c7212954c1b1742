"""Judging a person's choices: the review of a match, and hints during one."""

from games.bots.review.rounds import review_round, summarise

__all__ = ["review_round", "summarise"]
