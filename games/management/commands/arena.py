"""`dominoes arena`: play two bots against each other and print how they fared."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.arena import PLAYERS, Arena
from games.engine.catalog import PRESETS, make_rules
from games.engine.errors import DominoesError


class Command(BaseCommand):
    help = "Play two bots against each other, each deal from both sides, and print win rates with 95% intervals."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", nargs="?", default="expert", choices=PLAYERS, help="takes one side (expert)")
        parser.add_argument("second", nargs="?", default="greedy", choices=PLAYERS, help="takes the others (greedy)")
        parser.add_argument("--game", default="draw", choices=list(PRESETS), help="a preset (draw)")
        parser.add_argument("--seats", type=int, help="how many play (the fewest that the game allows)")
        parser.add_argument("--matches", type=int, default=100, help="how many matches to play (100)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same matches (1)")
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
        preset = PRESETS[options["game"]]
        if options["matches"] < 1:
            raise CommandError("--matches must be at least 1")
        for name in ("effort", "review"):
            if not 0 <= options[name] <= 1:
                raise CommandError(f"--{name} must be from 0 to 1")
        try:
            seats = preset.seat_counts[0] if options["seats"] is None else options["seats"]
            rules = make_rules(preset.variant, seats, preset.options)
        except DominoesError as error:
            raise CommandError(error) from error
        players = (options["first"], options["second"])
        arena = Arena(rules, players, options["seed"], options["effort"], options["review"])
        for played, _ in enumerate(arena.play(options["matches"]), 1):
            if self.stderr.isatty():
                self.stderr.write(f"{played} played", style_func=str, ending="\r")
        self.stdout.write(f"{preset.key}, {seats} seats, {arena.played} matches, seed {arena.seed}; 95% intervals")
        self.stdout.write(arena.report())
