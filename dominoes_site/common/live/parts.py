"""The parts of a live page. Each is rendered once for everyone, and its text is then cut to suit each viewer."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

# Templates escape players' text, so it cannot hold one of these comments.
CSRF_TOKEN = SafeString("<!--csrf-->")
_BRANCH = re.compile(r"<!--(if [^>]*|else|end)-->")
# The context of a part has this name, which tells the tags that there is no viewer yet.
IS_SHARED = "is_shared_part"
KEPT_CHARACTERS = 2_000_000

Marks = frozenset[str]


def branches(marks: Marks, if_marked: str, otherwise: str) -> str:
    """Text that reads one way for a viewer with any of the marks, and another way for the rest."""
    return f"<!--if {' '.join(marks)}-->{if_marked}<!--else-->{otherwise}<!--end-->"


class Rendering:
    """A part's text with all of its branches. `marks` are those that it asks about."""

    __slots__ = ("_cuts", "marks", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.marks = frozenset(mark for tag in _BRANCH.findall(text) for mark in tag.split()[1:])
        self._cuts: dict[Marks, str] = {}

    def cut_for(self, marks: Marks) -> str:
        """Viewers who differ in nothing that the part asks about get the same object."""
        marks &= self.marks
        if marks not in self._cuts:
            self._cuts[marks] = self._cut(marks)
        return self._cuts[marks]

    def _cut(self, marks: Marks) -> str:
        first, *rest = _BRANCH.split(self.text)
        kept: list[str] = [first]
        taken: list[bool] = []
        for tag, text in zip(rest[::2], rest[1::2], strict=True):
            if tag == "end":
                taken.pop()
            elif tag == "else":
                taken[-1] = not taken[-1]
            else:
                taken.append(not marks.isdisjoint(tag.split()[1:]))
            if all(taken):
                kept.append(text)
        return "".join(kept)


class RecentRenderings:
    """Keeps what was used lately, bounded by its size since parts differ a hundredfold. Any thread may use it."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._newer: dict[Hashable, Rendering] = {}
        self._older: dict[Hashable, Rendering] = {}
        self._size = 0

    def get(self, key: Hashable, render: Callable[[], Rendering]) -> Rendering:
        rendering = self._newer.get(key)
        if rendering is None:
            rendering = self._older.get(key) or render()
            if self._size > KEPT_CHARACTERS:
                self._older, self._newer, self._size = self._newer, {}, 0
            self._newer[key] = rendering
            self._size += len(rendering.text)
        return rendering


recent = RecentRenderings()


@dataclass(eq=False)
class Part:
    """One element, which has this `id`. Its template is given no request and no user.

    Without a `key`, each Part object is rendered once a language. A `key` is plain values that cover all that the
    template shows, and parts with equal keys share one rendering, whichever reading or viewer they were made for.
    """

    id: str
    template: str
    context: dict[str, Any] | Callable[[], dict[str, Any]]
    key: Hashable = None
    _renderings: dict[str, Rendering] = field(default_factory=dict, init=False, repr=False)

    def rendering(self, language: str) -> Rendering:
        if language not in self._renderings:
            key = self.template, self.id, self.key, language
            made = self._render(language) if self.key is None else recent.get(key, lambda: self._render(language))
            self._renderings[language] = made
        return self._renderings[language]

    def shown(self, language: str, marks: Marks) -> str:
        return self.rendering(language).cut_for(marks)

    def _render(self, language: str) -> Rendering:
        with translation.override(language):
            context = self.context() if callable(self.context) else self.context
            shared = {IS_SHARED: True, "csrf_token": CSRF_TOKEN}
            return Rendering(render_to_string(self.template, context | shared).strip())


@dataclass(eq=False)
class Rows:
    """The children of the element with this `id`, in order. A page is sent only those that it lacks."""

    id: str
    parts: Sequence[Part]
    _marks: dict[str, Marks] = field(default_factory=dict, init=False, repr=False)
    _cuts: dict[tuple[str, Marks], dict[str, str]] = field(default_factory=dict, init=False, repr=False)

    def shown(self, language: str, marks: Marks) -> dict[str, str]:
        """Each row by its id. Viewers who differ in nothing that a row asks about get the same object."""
        if language not in self._marks:
            self._marks[language] = frozenset().union(*(part.rendering(language).marks for part in self.parts))
        marks &= self._marks[language]
        if (language, marks) not in self._cuts:
            self._cuts[language, marks] = {part.id: part.shown(language, marks) for part in self.parts}
        return self._cuts[language, marks]
