"""A deleted player's chat goes in pieces, and none of it shows meanwhile."""

import pytest

from dominoes_site.accounts.services.players import delete_player
from games.base.refusals import Refusal
from games.live import chat
from games.models import ChatLine, Report
from games.notices import outbox
from games.storage import pieces
from tests.support.tables import guest, started


def test_a_long_chat_is_hidden_at_once_and_deleted_in_pieces(db, monkeypatch):
    monkeypatch.setattr(pieces, "ROWS_AT_ONCE", 2)
    room = started([ada := guest("Ada"), bo := guest("Bo")])
    for player in [ada] * 7 + [bo]:
        chat.say(room, player.pk, f"From {player}")
    chat.report(room, bo.pk, ada.chat_lines.latest("pk").pk)
    delete_player(ada)
    assert ada.chat_lines.count() == 5
    assert [line["text"] for line in chat.history(room, bo.pk)] == ["From Bo"]
    with pytest.raises(Refusal):
        chat.report(room, bo.pk, ada.chat_lines.earliest("pk").pk)
    outbox.carry_out_due("merges")
    assert (ChatLine.objects.get().author, Report.objects.get().text) == (bo, "From Ada")
