"""Tags for live pages: placing a part, and the small differences between its viewers."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from dominoes_site.common.live.parts import IS_SHARED, Marks, Part, branches

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: Context, which: str | Part) -> SafeString:
    """In a page, one of `live` by its id. In a part, another Part, whose rendering is reused, or the id of some Rows.

    Rows inside a part are pushed apart from it. Give their element `data-rows`, so that the browser keeps them.
    """
    if isinstance(which, Part):
        return SafeString(which.rendering(get_language()).text)
    return SafeString(f"<!--rows {which}-->" if context.get(IS_SHARED) else context["live"][which])


@register.tag
def if_viewer(parser: Parser, token: Token) -> Node:
    """`{% if_viewer MARK... %}`, with an optional `{% else %}`, is true of a viewer who has any of the marks.

    A mark is a player's id or a word of the page's own, never a player's text; a list of them will do. Outside a part,
    the viewer has the id of `user` and the context's `marks`.
    """
    values = [parser.compile_filter(bit) for bit in token.split_contents()[1:]]
    if_marked, otherwise = parser.parse(("else", "endif_viewer")), NodeList()
    if parser.next_token().contents == "else":
        otherwise = parser.parse(("endif_viewer",))
        parser.delete_first_token()
    return IfViewerNode(values, if_marked, otherwise)


class IfViewerNode(Node):
    child_nodelists = ("if_marked", "otherwise")

    def __init__(self, values: list[FilterExpression], if_marked: NodeList, otherwise: NodeList) -> None:
        self.values, self.if_marked, self.otherwise = values, if_marked, otherwise

    def render(self, context: Context) -> str:
        marks = _marks(value.resolve(context) for value in self.values)
        if marks and context.get(IS_SHARED):
            return branches(marks, self.if_marked.render(context), self.otherwise.render(context))
        own = _marks([getattr(context.get("user"), "pk", None), context.get("marks")])
        return (self.if_marked if marks & own else self.otherwise).render(context)


def _marks(values: Iterable[Any]) -> Marks:
    lists = ([value] if isinstance(value, str | int) else value for value in values if value)
    return frozenset(str(mark) for marks in lists for mark in marks if mark)
