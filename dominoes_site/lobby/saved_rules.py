"""House rules under a name. Their link holds the rules themselves, so it outlives them and shows nothing else."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from dominoes_site.common.forms import RoomForm, with_name
from dominoes_site.common.house_rules import LENGTHS
from dominoes_site.lobby.models import SavedRules
from games.base import limits
from games.base.names import NAME_LENGTH, name_key
from games.base.refusals import Refusal
from games.models import Player
from games.queries.prepared import Prepared
from games.words import labels
from games.words.catalog import Text, title_of
from games.words.titles import clean_rules_name, rules_name_in


class TitleTakenError(Exception):
    """The player has other rules by that name, and must say whether to replace them."""


class Described(NamedTuple):
    """Rules in words: the game that they start from, what they change, and all that is then in force."""

    title: str
    form: RoomForm

    @classmethod
    def of(cls, choices: Mapping[str, Any], title: str = "") -> "Described":
        return cls(title, RoomForm({**{name: choices[name] for name in choices}, "rules_name": title}))

    @property
    def game(self) -> Text:
        return title_of(self.form.house.preset.key)

    @property
    def changes(self) -> list[tuple[Text, str]]:
        changed = {setting.name for setting in self.form.settings if setting.value} | LENGTHS.keys()
        return [
            (labels.OPTION_NAMES[name], labels.value_label(name, value))
            for name, value in self.form.house.changes.items()
            if name in changed
        ]

    @property
    def seating(self) -> list[tuple[Text, str]]:
        """The bots and the place in the lobby, in the form's words."""
        fields = [self.form.fields[name] for name in ("bots", "level", "public") if name in self.form.all_choices]
        return [(field.label, dict(field.choices)[field.value]) for field in fields]

    @property
    def in_force(self) -> list[tuple[str, str]]:
        return labels.rules_in_force(self.form.house.rules())

    @property
    def query(self) -> str:
        return _query(self.form.all_choices, self.title)


class Saved(NamedTuple):
    id: int
    title: str
    choices: dict[str, str]

    @property
    def key(self) -> str:
        """What picks these rules in a list of games."""
        return f"saved-{self.id}"

    @property
    def named_choices(self) -> dict[str, str]:
        return with_name(self.choices, self.title)

    @property
    def path(self) -> str:
        return f"{reverse('new-room')}?{_query(self.choices, self.title)}"

    @property
    def rules(self) -> Described:
        return Described.of(self.choices, self.title)


def of(player: Player | None) -> list[Saved]:
    rows = _saved_by(player.pk) if player else ()
    return sorted(map(Saved._make, rows), key=lambda saved: name_key(saved.title))


@Prepared
def _saved_by(player_id: int) -> QuerySet[SavedRules, Any]:
    return SavedRules.objects.filter(player=player_id).values_list(*Saved._fields)


def saved_choices(player: Player | None) -> dict[str, dict[str, str]]:
    return {saved.key: saved.named_choices for saved in of(player)}


def title_in(sent: Mapping[str, Any]) -> str:
    return rules_name_in(sent.get("title", ""))


@transaction.atomic
def save(player: Player, typed: str, form: RoomForm, *, may_replace: bool = False) -> None:
    title, choices = clean_rules_name(typed), form.all_choices
    Player.objects.lock([player.pk])
    kept = of(player)
    if namesake := next((saved for saved in kept if name_key(saved.title) == name_key(title)), None):
        if namesake.choices != choices and not may_replace:
            raise TitleTakenError
        SavedRules.objects.filter(pk=namesake.id).update(title=title, choices=choices)
    elif len(kept) >= limits.SAVED_RULES_A_PLAYER:
        complaint = _("You can keep %(most)s sets of house rules. Delete one first.")
        raise Refusal("illegal", complaint, most=limits.SAVED_RULES_A_PLAYER)
    else:
        SavedRules.objects.create(player=player, title=title, choices=choices)


@transaction.atomic
def inherit(guest: Player, heir: Player) -> None:
    """Nothing is lost, even beyond the limit: rules whose name is taken get a number."""
    Player.objects.lock([guest.pk, heir.pk])
    taken = {name_key(saved.title): saved.choices for saved in of(heir)}
    for saved in of(guest):
        title, numbers = saved.title, count(2)
        while taken.get(name_key(title), saved.choices) != saved.choices:
            title = f"{saved.title[: NAME_LENGTH - 4]} {next(numbers)}"
        if name_key(title) not in taken:
            SavedRules.objects.filter(pk=saved.id).update(player=heir, title=title)
            taken[name_key(title)] = saved.choices
    guest.saved_rules.all().delete()


def _query(choices: dict[str, str], title: str) -> str:
    return urlencode(choices | {"title": title} if title else choices)
