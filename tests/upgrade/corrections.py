"""Where today's answers differ from a release's on purpose. Anything not listed here must stay the same."""

PRIVATE_CLAIM_DAYS_ADDED = 30 - 7


def since_969ab8a(answers, cast):
    _wait_longer_before_a_private_claim(answers)
    _file_partners_under_partners(answers, cast["rooms"]["house_partners"]["code"])
    _count_house_rules_that_finish_after_the_upgrade(answers, answers["last_states"]["between_rounds"])
    return answers


def since_926d505(answers):
    _offer_no_seat_back_in_the_last_round(answers)
    _add_the_partners_puzzles(answers)
    return answers


def _add_the_partners_puzzles(answers):
    """Each of their two themes has a progress bar."""
    for name, page in answers["pages"].items():
        if name.endswith(": /puzzles"):
            page["progress"] += [0, 0]


def _offer_no_seat_back_in_the_last_round(answers):
    """Whoever a table vouches for now sits down at the next deal, and there is none."""
    for state in answers["states"].values():
        if state.get("reclaimable") and state["round"] == state["rules"]["rounds"]:
            state["reclaimable"] = []


def _wait_longer_before_a_private_claim(answers):
    for state in answers["states"].values():
        if state["claim_at"] and not state["public"]:
            state["claim_at"] += 24 * PRIVATE_CLAIM_DAYS_ADDED


def _file_partners_under_partners(answers, code):
    for player, files in answers["archives"].items():
        answers["archives"][player] = sorted(name.replace(f"block-{code}", f"partners-{code}") for name in files)


def _count_house_rules_that_finish_after_the_upgrade(answers, last):
    """The board was empty. Of equal results, whoever joined the site first comes first, as the seats do here."""
    rows = [
        {
            "id": player["id"],
            "name": player["name"],
            "guest": player["guest"],
            "wins": int(seat in last["winners"]),
            "played": 1,
        }
        for seat, player in enumerate(last["players"])
    ]
    answers["last_boards"]["mexican_train"]["players"] = sorted(rows, key=lambda row: -row["wins"])
