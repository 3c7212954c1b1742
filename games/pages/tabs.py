"""Links to the same page for another game, as templates/boards/tabs.html draws them."""

from typing import NamedTuple

from games.catalog import Text


class Tab(NamedTuple):
    address: str
    title: Text
    is_current: bool
