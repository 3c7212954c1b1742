import pytest

from tests.support.sockets import Client, deal, seat_guests

HOSTILE = "<script>alert('x')</script> \"quoted\" 👩‍👩‍👧 שלום"


def heard(client):
    """Every line that the socket has been sent so far."""
    client.send("ping")
    while client.read()["type"] != "pong":
        pass
    return [line["text"] for message in client.received if message["type"] == "chat" for line in message["lines"]]


def say(client, text):
    client.send("chat", text=text)
    while text not in [line["text"] for line in client.next("chat")["lines"]]:
        pass


def test_chat_is_kept_with_the_room_as_it_was_typed(server):
    one, other = seat_guests(server, social=True)
    say(one, HOSTILE)
    assert heard(other) == heard(Client(server, one.code, social=True)) == [HOSTILE]


@pytest.mark.parametrize(
    ("text", "at_least"), [("Good game, well played!", 100), ("🙂" * 280, 30)], ids=["short", "long"]
)
def test_a_long_chat_does_not_keep_anyone_from_the_table(server, text, at_least):
    talker, other = seat_guests(server, social=True)
    other.close()
    for _ in range(110):
        say(talker, text)
    say(talker, "the last word")
    lines = heard(Client(server, other.code, other.token, social=True))
    assert (len(lines) >= at_least, lines[-1]) == (True, "the last word")


def test_players_read_spectators_only_after_the_match(server):
    clients = seat_guests(server, social=True)
    deal(clients)
    player, watcher = clients[0], Client(server, clients[0].code, server.guest(), social=True)
    say(watcher, "play the six")
    say(player, "hello")
    assert heard(player) == heard(Client(server, player.code, player.token, social=True)) == ["hello"]
    assert heard(watcher) == ["play the six", "hello"]
    player.send("resign")
    player.until(lambda state: state["winners"])
    assert heard(Client(server, player.code, player.token, social=True)) == ["play the six", "hello"]


def test_blocking_stops_chat_and_leaves_the_match_alone(server):
    clients = one, other = seat_guests(server, social=True)
    deal(clients)
    server.api(f"players/{one.state['players'][1]['id']}/block", {}, one.token)
    say(other, "anyone there?")
    again = Client(server, one.code, one.token, social=True)
    assert (heard(one), heard(again), again.state["phase"]) == ([], [], "playing")


def test_a_report_is_kept_for_the_operator(server):
    one, other = seat_guests(server, social=True)
    say(other, "a rude remark")
    one.send("report", id=other.received[-1]["lines"][0]["id"])
    one.next("reported")
    reported = server.shell("from games.models import Report; print(Report.objects.last().line.text)")
    assert reported == "a rude remark"


def test_bad_chat_is_refused_with_its_cause(server):
    one, _ = seat_guests(server)
    for text, cause in [("  ", "empty"), ("x" * 281, "280"), ("a\nb", "on one line")]:
        one.send("chat", text=text)
        assert cause in one.next("error")["message"]


def test_a_line_with_a_key_is_said_once_however_often_it_is_sent(server):
    one, other = seat_guests(server, social=True)
    one.send("chat", text="Hello", key="k-1")
    [first] = one.next("chat")["lines"] or one.next("chat")["lines"]
    again = Client(server, one.code, one.token, social=True)
    again.send("chat", text="Hello", key="k-1")
    assert heard(again) == ["Hello", "Hello"]
    assert [line for message in again.received if message["type"] == "chat" for line in message["lines"]] == [first] * 2
    assert first["key"] == "k-1"
    assert heard(other) == heard(Client(server, one.code, social=True)) == ["Hello"]


def test_only_the_same_author_key_and_text_make_a_repeat(server):
    one, other = seat_guests(server, social=True)
    lines = [
        (one, "Hi", "a"),
        (other, "Hi", "a"),
        (one, "Hi", "b"),
        (one, "Bye", "a"),
        (one, "Hi", None),
        (one, "Hi", None),
    ]
    for client, text, key in lines:
        client.send("chat", text=text, key=key)
        heard(client)
    assert heard(Client(server, one.code, social=True)) == [text for _, text, _ in lines]


def test_a_refused_line_is_named_by_its_key(server):
    one, _ = seat_guests(server, social=True)
    one.send("chat", text=" ", key="k-1")
    assert one.next("error")["key"] == "k-1"
    for bad in ("", "k" * 41, "6-6 ", 7):
        one.send("chat", text="Hello", key=bad)
        error = one.next("error")
        assert (error["code"], "key" in error) == ("malformed", False)
    assert heard(one) == []
