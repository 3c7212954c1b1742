"""What turns one state into the next, for sockets that ask for `?patches=1`. See docs/programming/socket.md."""

from collections.abc import Mapping, Sequence
from typing import Any

Patch = dict[str, Any]


class NoPatch(Exception):
    """An object has gained or lost a field, which a patch cannot express."""


def difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> Patch:
    if old.keys() != new.keys():
        raise NoPatch
    return {key: _change(old[key], value) for key, value in new.items() if value != old[key]}


def _change(old: Any, new: Any) -> Any:
    if isinstance(new, dict) and isinstance(old, dict):
        return difference(old, new)
    if isinstance(new, list | tuple) and isinstance(old, list | tuple) and 0 < len(old) <= len(new):
        return _change_of_items(old, new)
    return new


def _change_of_items(old: Sequence[Any], new: Sequence[Any]) -> Any:
    changed = {str(index): new[index] for index in range(len(old), len(new))}
    if old != new[: len(old)]:
        pairs = enumerate(zip(old, new, strict=False))
        changed |= {str(index): _change(was, item) for index, (was, item) in pairs if was != item}
    is_shorter_whole = 2 * len(changed) >= len(new) and not isinstance(new[0], dict)
    return new if is_shorter_whole else changed
