"""A template loader that draws once, for each language, whatever cannot differ between two requests.

Most of a page is text, `{% translate "…" %}`, `{% static "…" %}` and `{% url "…" %}`, which Django redoes each time.
"""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from django.template import Context, Node, NodeList, Template, TemplateDoesNotExist
from django.template.base import FilterExpression, TextNode, VariableNode
from django.template.defaulttags import IfNode, LoadNode, URLNode
from django.template.loader_tags import IncludeNode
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
        self._has_address = any(isinstance(node, URLNode | IncludeNode) for node in nodes)
        self._drawn: dict[object, str] = {}
        self.token, self.origin = nodes[0].token, nodes[0].origin

    def render(self, context: Context) -> str:
        key = (get_language(), context.autoescape, self._has_address and get_script_prefix())
        if key not in self._drawn:
            self._drawn[key] = self._nodes.render(context)
        return self._drawn[key]


class FixedAddress(Node):
    """`{% url "name" as variable %}`."""

    child_nodelists = ()

    def __init__(self, node: Any) -> None:
        self._node, self.token, self.origin = node, node.token, node.origin
        self._addresses: dict[str, str] = {}

    def render(self, context: Context) -> str:
        prefix, variable = get_script_prefix(), self._node.asvar
        if prefix not in self._addresses:
            self._node.render(context)
            self._addresses[prefix] = context[variable]
        context[variable] = self._addresses[prefix]
        return ""


class _Folding(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        self._fold(template.nodelist)
        return template

    def _fold(self, nodes: NodeList) -> None:
        folded: list[Node] = []
        for is_fixed, group in groupby(nodes, self._is_fixed):
            run = list(group)
            if is_fixed and not all(isinstance(node, TextNode) for node in run):
                folded.append(FixedRun(run))
                continue
            for node in run:
                folded.append(FixedAddress(node) if _is_plain_address(node) else node)
                for branch in _branches(node):
                    self._fold(branch)
        nodes[:] = folded

    def _is_fixed(self, node: Any, given: Collection[str] = ()) -> bool:
        """`given` names the variables that an `include` has set to literals."""
        if isinstance(node, TranslateNode):
            texts = filter(None, [node.filter_expression, node.message_context])
            return not node.asvar and all(map(_is_literal, texts))
        if isinstance(node, StaticNode):
            return not node.varname and _is_literal(node.path)
        if isinstance(node, IncludeNode):
            return self._is_fixed_include(node)
        if isinstance(node, VariableNode):
            return node.filter_expression.token in given
        return isinstance(node, TextNode | LoadNode | FixedRun) or (_is_plain_address(node) and not node.asvar)

    def _is_fixed_include(self, node: Any) -> bool:
        is_literal = all(map(_is_literal, [node.template, *node.extra_context.values()]))
        if not is_literal or node.template.var == node.origin.template_name:
            return False
        try:
            included = self.engine.get_template(node.template.var)
        except TemplateDoesNotExist:  # That is for the page that reaches it to report.
            return False
        return all(self._is_fixed(inner, node.extra_context) for inner in included.nodelist)


class Loader(cached.Loader, _Folding):
    """The cached loader calls on `_Folding` for each template that it does not have yet."""


def _branches(node: Node) -> list[NodeList]:
    if isinstance(node, IfNode):
        return [branch for _condition, branch in node.conditions_nodelists]
    return [branch for name in node.child_nodelists if (branch := getattr(node, name, None))]


def _is_plain_address(node: Any) -> bool:
    """Where a name with a namespace leads depends on the request."""
    is_bare = isinstance(node, URLNode) and not (node.args or node.kwargs)
    return is_bare and _is_literal(node.view_name) and ":" not in node.view_name.token


def _is_literal(expression: FilterExpression) -> bool:
    return not expression.filters and expression.token.startswith(("'", '"', '_("'))
