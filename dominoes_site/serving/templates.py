"""A template loader that draws once, for each language, whatever cannot differ between two requests.

Most of a page is text, `{% translate "…" %}`, `{% static "…" %}` and `{% url "…" %}`, which Django redoes each time.
"""

from itertools import groupby
from typing import Any

from django.template import Context, Node, NodeList, Template
from django.template.base import FilterExpression, TextNode
from django.template.defaulttags import IfNode, URLNode
from django.template.loaders import base, cached
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.urls import get_script_prefix
from django.utils.translation import get_language


class FixedRun(Node):
    """Neighbouring nodes that read nothing from the context."""

    child_nodelists = ()

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = NodeList(nodes)
        self._has_address = any(isinstance(node, URLNode) for node in nodes)
        self._drawn: dict[object, str] = {}
        self.token, self.origin = nodes[0].token, nodes[0].origin

    def render(self, context: Context) -> str:
        key = (get_language(), context.autoescape, self._has_address and get_script_prefix())
        if key not in self._drawn:
            self._drawn[key] = self._nodes.render(context)
        return self._drawn[key]


class _Folding(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        _fold(template.nodelist)
        return template


class Loader(cached.Loader, _Folding):
    """The cached loader calls on `_Folding` for each template that it does not have yet."""


def _fold(nodes: NodeList) -> None:
    folded: list[Node] = []
    for is_fixed, group in groupby(nodes, _is_fixed):
        run = list(group)
        if is_fixed and not all(isinstance(node, TextNode) for node in run):
            folded.append(FixedRun(run))
            continue
        folded += run
        for node in run:
            for branch in _branches(node):
                _fold(branch)
    nodes[:] = folded


def _branches(node: Node) -> list[NodeList]:
    if isinstance(node, IfNode):
        return [branch for _condition, branch in node.conditions_nodelists]
    return [branch for name in node.child_nodelists if (branch := getattr(node, name, None))]


def _is_fixed(node: Any) -> bool:
    if isinstance(node, TranslateNode):
        texts = filter(None, [node.filter_expression, node.message_context])
        return not node.asvar and all(map(_is_literal, texts))
    if isinstance(node, StaticNode):
        return not node.varname and _is_literal(node.path)
    if isinstance(node, URLNode):
        # Where a name with a namespace leads depends on the request.
        is_plain = _is_literal(node.view_name) and ":" not in node.view_name.token
        return is_plain and not (node.asvar or node.args or node.kwargs)
    return isinstance(node, TextNode)


def _is_literal(expression: FilterExpression) -> bool:
    return not expression.filters and expression.token[0] in "'\""
