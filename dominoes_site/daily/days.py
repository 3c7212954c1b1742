"""Days, which are those of UTC."""

from datetime import date, timedelta

from games import clock

ONE_DAY = timedelta(days=1)
_EPOCH = date(1970, 1, 1)


def today() -> date:
    return _EPOCH + ONE_DAY * (clock.now() // clock.DAY)


def end_of(day: date) -> int:
    """The midnight after it, in ms since 1970."""
    return ((day - _EPOCH).days + 1) * clock.DAY


def ending_at(midnight: int) -> date:
    return _EPOCH + ONE_DAY * (midnight // clock.DAY - 1)
