"""House rules under a name. Their link holds the rules themselves, so it outlives them and shows nothing else."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from dominoes_site.common.forms import RoomForm
from dominoes_site.common.house_rules import LENGTHS
from dominoes_site.lobby.models import SavedRules
from games.base import limits
from games.base.names import NAME_LENGTH, clean_name, name_key
from games.base.refusals import Refusal
from games.models import Player
from games.words import labels
from games.words.catalog import Text, title_of


class TitleTakenError(Exception):
    """The player has other rules by that name, and must say whether to replace them."""


class Described(NamedTuple):
    """Rules in words: the game that they start from, what they change, and all that is then in force."""

    title: str
    form: RoomForm

    @classmethod
    def of(cls, choices: Mapping[str, Any], title: str = "") -> "Described":
        return cls(title, RoomForm(choices))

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
    def path(self) -> str:
        return f"{reverse('new-room')}?{_query(self.choices, self.title)}"

    @property
    def rules(self) -> Described:
        return Described.of(self.choices, self.title)


def of(player: Player | None) -> list[Saved]:
    rows = player.saved_rules.values_list(*Saved._fields) if player else ()
    return sorted(map(Saved._make, rows), key=lambda saved: name_key(saved.title))


def title_in(sent: Mapping[str, Any]) -> str:
    """The name that a link gives its rules, if it is one that could have been saved."""
    try:
        return clean_name(sent.get("title", ""))
    except Refusal:
        return ""


@transaction.atomic
def save(player: Player, typed: str, form: RoomForm, *, may_replace: bool = False) -> None:
    title, choices = clean_name(typed), form.all_choices
    Player.objects.lock([player.pk])
    kept = of(player)
    if namesake := next((saved for saved in kept if name_key(saved.title) == name_key(title)), None):
        if namesake.choices != choices and not may_replace:
            raise TitleTakenError
        SavedRules.objects.filter(pk=namesake.id).update(title=title, choices=choices)
    elif len(kept) >= limits.SAVED_RULES_A_PLAYER:
        complaint = _("You can keep %(most)s sets of house rules. Delete one to make room.")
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
