"""The catalog of variants and their presets. `games.words.catalog` has their titles and descriptions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from games.engine.errors import OptionError
from games.engine.options import Options, OptionValue, require
from games.engine.rules import Rules
from games.engine.variants.chicken_foot import ChickenFoot
from games.engine.variants.fives import Fives, FivesThrees
from games.engine.variants.line import Block, Draw
from games.engine.variants.mexican_train import MexicanTrain
from games.engine.variants.six_love import SixLove


@dataclass(frozen=True)
class Preset:
    key: str
    variant: str
    options: Options = field(default_factory=dict)

    @cached_property
    def seat_counts(self) -> range:
        counts = [seats for seats in VARIANTS[self.variant].seat_counts if can_play(self.variant, seats, self.options)]
        return range(counts[0], counts[-1] + 1)

    @cached_property
    def rules(self) -> Rules[Any]:
        """The preset's rules at its fewest seats."""
        return make_rules(self.variant, self.seat_counts[0], self.options)

    @property
    def board(self) -> str:
        """The leaderboard on which its matches count."""
        return self.rules.board


VARIANTS: dict[str, type[Rules[Any]]] = {}
PRESETS: dict[str, Preset] = {}


def enter(rules: type[Rules[Any]], **presets: Options) -> None:
    """Add a variant and its `presets`. Its default options become a preset under its own name, unless one is given."""
    VARIANTS[rules.variant] = rules
    for key, options in {rules.variant: {}, **presets}.items():
        PRESETS[key] = Preset(key, rules.variant, options)


_ALL_FIVES: Options = {
    "spinners": "first",
    "drawing": "until_playable",
    "lead": "lot",
    "winner_leads": True,
    "lead_scores": True,
    "blocked": "lightest",
}
_LEAD_GOES_ROUND: Options = {"teams": True, "later_lead": "next_seat"}
_WINNER_LEADS: Options = {"teams": True, "later_lead": "round_winner"}
_ONE_PUBLIC_TRAIN: Options = {"public_trains": 1, "last_engine": 0}

enter(Draw, draw_nine={"set": 9}, draw_one_line={"spinners": "none", "target": 100})
enter(
    Fives,
    fives_one_round={"rounds": 1},
    all_fives=_ALL_FIVES,
    all_fives_150=_ALL_FIVES | {"lead": "highest_double", "get_in": 10, "target": 150},
)
enter(
    Block,
    partners={"teams": True, "winner_leads": True},
    venezuelan=_LEAD_GOES_ROUND,
    partners_200=_LEAD_GOES_ROUND | {"lead": "lot", "pips_of": "everyone", "target": 200},
    dominican=_WINNER_LEADS
    | {"pips_of": "everyone", "blocked": "lightest_hand", "capicua": 25, "pass_bonus": 25, "target": 200},
    puerto_rican=_WINNER_LEADS
    | {"pips_of": "everyone", "capicua": 100, "chuchazo": 100, "early_bonus": True, "target": 500},
    cuban=_WINNER_LEADS | {"set": 9, "hand": 10, "lead": "lot", "blocked": "lightest_hand"},
)
enter(
    MexicanTrain,
    train_box=_ONE_PUBLIC_TRAIN | {"opening": "free"},
    train_12_to_6={"last_engine": 6},
    train_6_to_1={"first_engine": 6},
    train_chain=_ONE_PUBLIC_TRAIN | {"opening": "chain"},
    train_free=_ONE_PUBLIC_TRAIN | {"opening": "free", "after_double": "anywhere"},
)
enter(SixLove, six_love={"teams": True}, first_to_six={"teams": True, "love": False}, cut_throat={})
enter(FivesThrees, fives_threes_pairs={"teams": True, "target": 121})
enter(ChickenFoot, chicken_foot_short={"last_engine": 6})


def board_keys() -> list[str]:
    """Every leaderboard. Each key is also that of the preset which stands for the board."""
    return list(dict.fromkeys(preset.board for preset in PRESETS.values()))


def make_rules(variant: object, seats: object = 2, options: object = None) -> Rules[Any]:
    """Build a rule set from untrusted input, or raise OptionError naming what is wrong."""
    name = require("variant", variant.strip().lower() if isinstance(variant, str) else variant, list(VARIANTS))
    return VARIANTS[name](seats, _given(options))


def preset_rules(key: object, seats: object = None, changes: object = None) -> Rules[Any]:
    """A preset's rules with any house rules, by default at its fewest seats. Raises OptionError."""
    preset = PRESETS[require("game", key, list(PRESETS))]
    count = require("seats", preset.seat_counts[0] if seats is None else seats, preset.seat_counts, f" in {preset.key}")
    return make_rules(preset.variant, count, {**preset.options, **_given(changes)})


def _given(options: object) -> Mapping[str, object]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise OptionError("options", "must be an object of names and values")
    return options


def shared_rules(variant: str, seats: int, options: Options) -> Rules[Any]:
    """A cached `make_rules`, for options that are known to be valid. Equal arguments give the same object."""
    return _made_once(variant, seats, tuple(options.items()))


@lru_cache(maxsize=256)
def _made_once(variant: str, seats: int, options: tuple[tuple[str, OptionValue], ...]) -> Rules[Any]:
    return make_rules(variant, seats, dict(options))


def can_play(variant: str, seats: int, options: Options) -> bool:
    """Whether these options, which are valid for some number of seats, are valid for this number."""
    try:
        shared_rules(variant, seats, options)
    except OptionError:
        return False
    return True


def seats_for_friends(variant: str, seats: int, options: Options) -> int:
    """A game for a crowd that is left at its fewest seats gets as many as its rules allow. Any other keeps `seats`."""
    game = VARIANTS[variant]
    if not game.is_for_a_crowd or seats > game.seat_counts[0]:
        return seats
    return max(count for count in game.seat_counts if can_play(variant, count, options))


def changes_to(preset: Preset, rules: Rules[Any]) -> Options:
    """What turns a preset into these rules, which must be of its variant and for seats that it has."""
    standard = shared_rules(preset.variant, rules.seats, preset.options).options
    return {name: value for name, value in rules.options.items() if value not in (None, standard[name])}


def presets_near(rules: Rules[Any]) -> list[Preset]:
    """Those that can be changed into these rules: first those of the same board, and by how few changes it takes."""
    fitting = [each for each in PRESETS.values() if each.variant == rules.variant and rules.seats in each.seat_counts]
    return sorted(fitting, key=lambda each: (each.board != rules.board, len(changes_to(each, rules))))


def preset_of(rules: Rules[Any]) -> Preset | None:
    """The preset that has the same options as these rules once defaults are filled in, or None for house rules."""
    for preset in PRESETS.values():
        if (
            preset.variant == rules.variant
            and rules.seats in preset.seat_counts
            and make_rules(preset.variant, rules.seats, preset.options).options == rules.options
        ):
            return preset
    return None
