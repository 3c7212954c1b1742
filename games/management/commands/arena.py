"""`dominoes arena`: play two bots against each other and print how they fared."""

import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.arena import PLAYERS, Arena, PlayerError
from games.engine.catalog import PRESETS, preset_rules
from games.engine.errors import DominoesError


class Command(BaseCommand):
    help = "Play two bots against each other, each deal from both sides, and print win rates with 95% intervals."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        player = f"{', '.join(PLAYERS)}, or your own function of a view, as MODULE:FUNCTION"
        parser.add_argument("first", nargs="?", default="expert", help=f"takes one side: {player} (expert)")
        parser.add_argument("second", nargs="?", default="greedy", help="takes the other sides (greedy)")
        parser.add_argument("--game", default="draw", choices=list(PRESETS), help="a preset (draw)")
        parser.add_argument("--seats", type=int, help="how many play (the fewest that the game allows)")
        parser.add_argument("--matches", type=int, default=100, help="how many matches to play (100)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same matches (1)")
        parser.add_argument("--only", type=int, metavar="N", help="play only the seed's Nth match")
        parser.add_argument("--effort", type=float, default=1.0, help="the bots' share of their playouts, 0 to 1 (1)")
        parser.add_argument(
            "--review",
            type=float,
            nargs="?",
            const=1.0,
            default=0.0,
            metavar="EFFORT",
            help="review every match too, with this share of the usual playouts (1)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for name in ("matches", "only"):
            if options[name] is not None and options[name] < 1:
                raise CommandError(f"--{name} must be at least 1")
        for name in ("effort", "review"):
            if not 0 <= options[name] <= 1:
                raise CommandError(f"--{name} must be from 0 to 1")
        players = (options["first"], options["second"])
        if not set(players).issubset(PLAYERS):
            # An installed command, unlike `python -m`, does not look in the working folder by itself.
            sys.path.insert(0, os.getcwd())
        try:
            rules = preset_rules(options["game"], options["seats"])
            arena = Arena(rules, players, options["seed"], options["effort"], options["review"])
        except DominoesError as error:
            raise CommandError(error) from error
        try:
            self._play(arena, options["matches"], options["only"])
        except PlayerError as error:
            number = options["only"] or arena.played + 1
            again = _command_for(arena, options["game"], number)
            raise CommandError(f"{error}\nTo repeat match {number} of seed {arena.seed}:\n{again}") from error
        played = f"match {options['only']}" if options["only"] else f"{arena.played} matches"
        self.stdout.write(f"{options['game']}, {rules.seats} seats, {played}, seed {arena.seed}; 95% intervals")
        self.stdout.write(arena.report())

    def _play(self, arena: Arena, matches: int, only: int | None) -> None:
        if only:
            arena.play_one(only)
            return
        for _ in arena.play(matches):
            if self.stderr.isatty():
                self.stderr.write(f"{arena.played} played", style_func=str, ending="\r")


def _command_for(arena: Arena, game: str, number: int) -> str:
    players = " ".join(player.name for player in arena.players)
    effort = "" if arena.effort == 1 else f" --effort {arena.effort}"
    flags = f"--game {game} --seats {arena.rules.seats}{effort} --seed {arena.seed} --only {number}"
    return f"dominoes arena {players} {flags}"
