"""Every screen, and how to get to it. Each walk yields a name and the page that shows it."""
# The tests' helpers, which set the scenes here too, carry no annotations.
# mypy: allow-untyped-calls

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from playwright.sync_api import Page

from tests.support.browser.scenes import SCENES, Staged
from tests.support.browser.table import Table, host
from tests.support.seeds import use_seed
from tests.support.server import Server

Screens = Iterator[tuple[str, Page]]

_PAGES = {
    "newcomer": {
        **{"home": "/", "games": "/games", "quiz": "/games/ours", "new-table": "/new", "strangers": "/pairing"},
        **{"rules": "/rules/mexican_train", "lessons": "/learn", "puzzles": "/puzzles", "daily": "/daily"},
        **{"puzzle": "/puzzles/{out_puzzle}", "train-puzzle": "/puzzles/{train_puzzle}", "new-pad": "/pad"},
        **{"passes-puzzle": "/puzzles/{holders_puzzle}", "partner-puzzle": "/puzzles/{feed_puzzle}"},
        **{"login": "/login", "signup": "/signup", "recover": "/recover", "about": "/about", "lost": "/nowhere"},
        **{"clubs": "/clubs", "club-invitation": "/c/{club}", "projector": "{projector}", "table-card": "{card}"},
        **{"leaderboard-empty": "/leaderboards/six_love", "privacy": "/privacy"},
    },
    "guest": {"guest-account": "/account", "guest-history": "/history", "guest-cup": "/t/{cup}"},
    "away": {"news": "/"},
    "owner": {"owner": "/owner"},
    "member": {
        **{"my-home": "/", "history": "/history", "profile": "/players/{me}", "rival": "/players/{ben}"},
        **{"account": "/account", "saved-rules": "/house-rules", "leaderboard": "/leaderboards/fives"},
        **{"club": "/c/{club}", "club-standings": "/c/{club}/standings", "club-members": "/c/{club}/members"},
        **{"club-matches": "/c/{club}/matches", "club-settings": "/c/{club}/settings"},
        **{"tournaments": "/tournaments", "new-tournament": "/tournaments/new", "cup": "/t/{cup}"},
        **{"hall": "/t/{hall}", "podium": "/t/{podium}", "pad": "/pad/{pad}", "pad-end": "/pad/{ended_pad}"},
        **{"result": "/r/{bot}", "result-pairs": "/r/{pairs}", "result-train": "/r/{train}"},
        **{"slow-match": "/r/{slow}", "replay": "/r/{pairs}/replay"},
    },
}


class Tour(NamedTuple):
    server: Server
    values: Callable[[], dict[str, Any]]
    visitor: Callable[[str], Page]


def pages(tour: Tour) -> Screens:
    for who, paths in _PAGES.items():
        page = tour.visitor(who)
        for name, path in paths.items():
            page.goto(path.format_map(tour.values()))
            yield name, page


def starting(tour: Tour) -> Screens:
    use_seed(1)
    page = tour.visitor("newcomer")
    page.goto("/")
    page.locator("[name=level][value=easy]").click()
    Table(page).wait_for_deal()
    yield "bot-match", page
    for dialog in ("menu", "preferences", "looks", "rules", "pad"):
        page.locator(f"[data-open={dialog}]").first.dispatch_event("click")
        page.locator(f"#{dialog}").wait_for()
        yield f"dialog-{dialog}", page
        page.keyboard.press("Escape")
    page.locator("[data-panel=chat]").click()
    yield "reactions", page
    page.goto("/learn")
    page.locator("main form button").first.click()
    Table(page).wait_for_deal()
    yield "lesson", page
    page.goto("/daily")
    page.locator("main form button").first.click()
    Table(page).wait_for_deal()
    yield "daily-table", page


def invitations(tour: Tour) -> Screens:
    for name, game in (("two", "fives"), ("crowd", "chicken_foot")):
        page, friend = tour.visitor("newcomer"), tour.visitor("newcomer")
        page.goto(f"/?game={game}")
        page.locator("#start [name=name]").fill("Rosa")
        page.locator("#start .gold").click()
        page.wait_for_url("**/r/*")
        yield f"waiting-{name}", page
        friend.goto(page.url)
        yield f"invitation-{name}", friend
        Table(friend).join(page.url, "Tío Luis")
        yield f"joined-{name}-host", page
        yield f"joined-{name}-friend", friend


def our_own_game(tour: Tour) -> Screens:
    page = tour.visitor("member")
    page.goto("/")
    page.locator("[name=game][value^=saved-]").check()
    page.locator("[name=level][value=medium]").click()
    Table(page).wait_for_deal()
    yield "saved-rules-table", page
    page.goto("/?game=train_box")
    page.locator("[name=level][value=medium]").click()
    Table(page).wait_for_deal()
    yield "boxed-train", page


def waiting(tour: Tour) -> Screens:
    page = tour.visitor("member")
    page.goto("/pairing")
    page.locator("main [value=fives]").click()
    page.locator("#with-a-bot").wait_for()
    yield "looking-for-an-opponent", page
    page.goto("/r/{slow}".format_map(tour.values()))
    page.locator("#room[data-kept]").wait_for()
    page.wait_for_function("() => navigator.serviceWorker.controller")
    tour.server.stop()
    page.reload()
    page.locator("#notice p").wait_for()
    yield "no-signal", page
    tour.server.start()


def watching(tour: Tour) -> Screens:
    playing = host(tour.visitor("newcomer"), "mexican_train", seed=1, seats=4, bots=["easy"] * 3).wait_for_deal()
    page = tour.visitor("newcomer")
    page.goto(playing.page.url)
    yield "spectator", page


def table(scene: str, tour: Tour) -> Screens:
    staged = Staged(tour.server, tour.visitor("newcomer"), scene).to_mid_round()
    yield scene, staged.page
    yield f"{scene}-end", staged.to_round_end().page
    staged.close()


def review(tour: Tour) -> Screens:
    page = tour.visitor("member")
    page.goto("/r/{bot}/replay".format_map(tour.values()))
    page.locator("#review-start").click()
    page.locator("#review-wait").wait_for()
    page.locator("#review-wait").wait_for(state="hidden", timeout=300_000)
    yield "review", page
    page.goto(str(page.locator("a[href*='/replay/try/']").first.get_attribute("href")))
    yield "try-again", page


WALKS: dict[str, Callable[[Tour], Screens]] = {
    **{walk.__name__: walk for walk in (pages, starting, invitations, our_own_game, waiting, watching, review)},
    **{scene: partial(table, scene) for scene in SCENES},
}
