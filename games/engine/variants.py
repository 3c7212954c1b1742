"""The variants by name, and the presets that are offered for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.errors import OptionError
from games.engine.fives import Fives
from games.engine.line import Block, Draw
from games.engine.mexican_train import MexicanTrain
from games.engine.options import Options, require
from games.engine.rules import Rules

VARIANTS: dict[str, type[Rules[Any]]] = {"draw": Draw, "fives": Fives, "block": Block, "mexican_train": MexicanTrain}


def make_rules(variant: object, seats: object = 2, options: object = None) -> Rules[Any]:
    """Settle a rule set, or raise OptionError naming what is wrong."""
    name = require("variant", variant.strip().lower() if isinstance(variant, str) else variant, list(VARIANTS))
    if options is None:
        options = {}
    if not isinstance(options, Mapping):
        raise OptionError("options", "must be an object of names and values")
    return VARIANTS[name](seats, options)


@dataclass(frozen=True)
class Preset:
    key: str
    variant: str
    options: Options = field(default_factory=dict)

    @property
    def board(self) -> str:
        """The leaderboard on which it counts."""
        return "partners" if self.options.get("teams") else self.variant

    @property
    def seat_counts(self) -> range:
        return range(4, 5) if self.options.get("teams") else VARIANTS[self.variant].seat_counts


_ALL_FIVES: Options = {
    "spinners": "first",
    "drawing": "until_playable",
    "lead": "lot",
    "winner_leads": True,
    "lead_scores": True,
    "blocked": "lightest",
}
PRESETS: dict[str, Preset] = {
    preset.key: preset
    for preset in (
        Preset("draw", "draw"),
        Preset("draw_nine", "draw", {"set": 9}),
        Preset("draw_one_line", "draw", {"spinners": "none", "target": 100}),
        Preset("fives", "fives"),
        Preset("fives_one_round", "fives", {"rounds": 1}),
        Preset("all_fives", "fives", _ALL_FIVES),
        Preset("block", "block"),
        Preset("partners", "block", {"teams": True, "winner_leads": True}),
        Preset("mexican_train", "mexican_train"),
        Preset("train_12_to_6", "mexican_train", {"last_engine": 6}),
        Preset("train_6_to_1", "mexican_train", {"first_engine": 6}),
    )
}
BOARDS: tuple[str, ...] = ("draw", "fives", "mexican_train", "block", "partners")


def preset_of(rules: Rules[Any]) -> Preset | None:
    """The preset that these rules amount to, however they were spelled; None for house rules."""
    for preset in PRESETS.values():
        if (
            preset.variant == rules.variant
            and rules.seats in preset.seat_counts
            and make_rules(preset.variant, rules.seats, preset.options).options == rules.options
        ):
            return preset
    return None
