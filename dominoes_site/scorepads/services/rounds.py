"""Writing on a pad. Every function may raise Refusal.

A write's `key` becomes its round's version. So a pen with no signal can queue several writes to one round, each naming
the one before it as what it has `seen`.
"""

import secrets

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.scorepads import limits
from dominoes_site.scorepads.models import Change, Pad, StoredRound
from dominoes_site.scorepads.services import access, club_results
from dominoes_site.scorepads.signals import pad_changed
from dominoes_site.scorepads.words import as_refusal
from games.base import clock
from games.base.refusals import Refusal
from games.engine.pad.sheet import Sheet
from games.engine.pad.written import Written


class Conflict(Refusal):
    """The round is no longer as its writer saw it. `theirs` and `yours` are its points, or None for no round."""

    def __init__(self, number: int, theirs: list[int] | None, yours: list[int] | None, version: str) -> None:
        super().__init__("conflict", _("Someone else has changed this score."))
        self.round, self.theirs, self.yours, self.version = number, theirs, yours, version


@transaction.atomic
def write(
    pad: Pad, player_id: int, number: int, written: Written | None, key: str | None = None, seen: str | None = None
) -> None:
    """Set a round, or with None take it out. `seen` is the version that the writer saw, or "" if they saw no round."""
    pad, change = _begin(pad, player_id, key)
    if key and pad.changes.filter(key=key).exists():
        return
    sheet = pad.sheet()
    present = _present_number(pad, number, seen)
    if present is None and written is None:
        return
    # Another round may have the number of one that was taken out, so that can only be put back at the end.
    number = len(pad.rounds) + 1 if present is None else present
    change.round, change.before = number, _points(sheet, number)
    stored: StoredRound | None = pad.rounds[number - 1] if change.before else None
    change.replaced = stored["versions"][0] if stored else ""
    is_stale = seen is not None and seen not in (stored["versions"] if stored else [""])
    if written is None and key is None and seen is None and _repeats_a_removal(pad, change):
        return
    with as_refusal():
        after = sheet.without_round(number) if written is None else sheet.with_round(number, written)
    change.after = None if written is None else _points(after, number)
    if after.rounds == sheet.rounds or (is_stale and written and _agrees(sheet, after, number)):
        if key:
            if stored:
                stored["versions"].append(key)
            change.kind = "agreed"
            _log(pad, change)
            access.save(pad)
        return
    access.require_unlocked(pad)
    if is_stale:
        raise Conflict(number, change.before, change.after, change.replaced)
    if written is None:
        change.kind = "removed"
        del pad.rounds[number - 1]
    else:
        change.kind = "written" if not stored or written.continues(sheet.rounds[number - 1]) else "corrected"
        pad.rounds[number - 1 : number] = [_stored(written, change, stored)]
    _commit(pad, after, change)


@transaction.atomic
def finish(pad: Pad, player_id: int, is_finished: bool = True, rev: int | None = None) -> None:
    """End the match here with the leader winning, or undo that. With `rev`, only if the pad has not changed since."""
    pad, change = _begin(pad, player_id, None)
    sheet = pad.sheet()
    with as_refusal():
        after = sheet.finished() if is_finished else sheet.reopened()
    if after.finished_after == sheet.finished_after:
        return
    access.require_unlocked(pad)
    if rev not in (None, pad.rev):
        raise Refusal("stale", _("The score pad has just changed. Check it, and try again."))
    change.kind, change.round = "finished" if is_finished else "reopened", after.finished_after or sheet.finished_after
    _commit(pad, after, change)


def _begin(pad: Pad, player_id: int, key: str | None) -> tuple[Pad, Change]:
    limits.WRITES.spend(player_id)
    pad = access.locked(pad)
    side = access.require_pen(pad, player_id).side
    return pad, Change(pad=pad, key=key or secrets.token_hex(8), player_id=player_id, side=side, at=clock.now())


def _present_number(pad: Pad, number: int, seen: str | None) -> int | None:
    """Where the writer's round is now, or None if it was taken out. It may have moved up since they looked."""
    if not seen:
        return number if seen is None else min(number, len(pad.rounds) + 1)
    numbers = {version: now for now, stored in enumerate(pad.rounds, 1) for version in stored["versions"]}
    if seen not in numbers:
        # The log leads from the version that they saw to the round's latest one.
        for key, kind, replaced in pad.changes.order_by("pk").values_list("key", "kind", "replaced"):
            if kind == "agreed":
                seen = replaced if key == seen else seen
            elif replaced == seen:
                if kind == "removed":
                    return None
                seen = key
    return numbers.get(seen, min(number, len(pad.rounds) + 1))


def _repeats_a_removal(pad: Pad, change: Change) -> bool:
    """Later rounds move up, so taking a round out twice must not take the next one with it."""
    latest = pad.changes.exclude(kind="agreed").order_by("pk").last()
    return bool(latest and (latest.kind, latest.round, latest.player_id) == ("removed", change.round, change.player_id))


def _agrees(sheet: Sheet, after: Sheet, number: int) -> bool:
    """Whether two pens have given a finished round the same points, perhaps in different ways."""
    if number > len(sheet.lines):
        return False
    theirs, yours = sheet.lines[number - 1], after.lines[number - 1]
    return theirs.points == yours.points and not (theirs.is_open or yours.is_open)


def _points(sheet: Sheet, number: int) -> list[int] | None:
    return list(sheet.lines[number - 1].points) if 1 <= number <= len(sheet.lines) else None


def _stored(written: Written, change: Change, earlier: StoredRound | None) -> StoredRound:
    stored: StoredRound = {"written": written.as_json(), "versions": [change.key]}
    if change.kind == "corrected" and change.before and change.before != change.after:
        stored["was"] = change.before
    elif earlier and "was" in earlier:
        stored["was"] = earlier["was"]
    return stored


def _log(pad: Pad, change: Change) -> None:
    if pad.change_count >= limits.CHANGES_A_PAD:
        text = _("A score pad takes at most %(most)s changes. Start a new one.")
        raise Refusal("changes_limit", text, most=limits.CHANGES_A_PAD)
    pad.change_count += 1
    change.save()


def _commit(pad: Pad, sheet: Sheet, change: Change) -> None:
    _log(pad, change)
    had_ended = pad.winners is not None
    pad.finished_after, pad.round_count = sheet.finished_after, len(sheet.rounds)
    pad.totals, pad.winners = list(sheet.totals), sheet.winners and list(sheet.winners)
    pad.last_writer_id, pad.last_side, pad.changed_at = change.player_id, change.side, clock.as_datetime(change.at)
    access.save(pad)
    club_results.follow(pad, had_ended)
    pad_changed.send(Pad, pad=pad)
