"""Applying a patch as docs/programming/socket.md tells a client to. The benchmark uses it too, so it is typed."""

from typing import Any


def patched(old: Any, change: Any) -> Any:
    if not (isinstance(change, dict) and isinstance(old, dict | list)):
        return change
    if isinstance(old, dict):
        return old | {key: patched(old.get(key), value) for key, value in change.items()}
    items = dict(enumerate(old))
    items |= {int(index): patched(items.get(int(index)), value) for index, value in change.items()}
    return [items[index] for index in range(len(items))]
