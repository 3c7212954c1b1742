"""What counts as text in a name or a chat line."""

import pytest

from games.base.names import clean_chat, clean_name
from games.base.refusals import Refusal
from tests.support.visitors import PASSWORD, call, who

# From Unicode 15 and 16, and a place in the emoji blocks that is still free.
NEW_EMOJI = ["\U0001fa77", "\U0001fae9", "\U0001faff"]


@pytest.mark.parametrize("clean", [clean_chat, clean_name])
@pytest.mark.parametrize("emoji", NEW_EMOJI)
def test_an_emoji_that_python_does_not_know_is_text(clean, emoji):
    assert clean(f" {emoji} ") == emoji


@pytest.mark.parametrize("blank", "\u2065\ufdd0\ufff0\uffff\U0001fffe\U000e0080\u200b\ufe0f\u3164")
def test_what_can_never_be_seen_is_still_empty(blank):
    with pytest.raises(Refusal) as refused:
        clean_chat(blank)
    assert refused.value.message == "The message is empty."


@pytest.mark.django_db
def test_a_new_emoji_can_name_a_guest_an_account_and_a_token(client):
    emoji = NEW_EMOJI[-1]
    assert call("POST", "guests", {"name": emoji}).status_code == 201
    client.post("/signup", {"username": emoji, "password": PASSWORD})
    client.post("/account/tokens", {"name": emoji})
    assert (who(client).name, who(client).tokens.get().label) == (emoji, emoji)
