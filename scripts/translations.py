"""Keep the translations in step with the source: python -m scripts.translations update | check"""

import argparse
import ast
import io
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
LOCALE = Path("dominoes_site/locale")
SOURCES = {
    "django": ("dominoes_site/**/*.py", "games/**/*.py", "templates/**/*.html", "templates/**/*.txt"),
    "djangojs": ("static/**/*.js",),
}
DEFINITIONS = "static/js/lib/i18n.js"

_LASTING_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
_FUNCTION = r"_|n?p?gettext(?:_lazy|_noop)?"
_LITERAL = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
# No tokenizer, so no template literal, regular expression or outer call can hide a call.
_CALL = re.compile(rf"(?<![\w$])({_FUNCTION})\s*\(((?:\s*u?(?:{_LITERAL})\s*(?:,|(?=\))))*)")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd%]?|\{\w*\}")
_TAG = re.compile(r"<[^>]*>")


class Call(NamedTuple):
    function: str
    literals: list[str]
    line: int


class SourceError(Exception):
    """A call or a .po file that cannot be read."""


class SteadyCatalog(Catalog):
    """Has no dates or program versions in its header, so the same messages always give the same bytes."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in _LASTING_HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        Catalog.mime_headers.fset(self, headers)  # type: ignore[attr-defined]


def python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and re.fullmatch(_FUNCTION, name := ast.unparse(node.func).rpartition(".")[2]):
            constants = [argument.value for argument in node.args if isinstance(argument, ast.Constant)]
            yield Call(name, [value for value in constants if isinstance(value, str)], node.lineno)


def textual_calls(source: str) -> Iterator[Call]:
    for call in _CALL.finditer(source):
        literals = [ast.literal_eval(literal) for literal in re.findall(_LITERAL, call[2])]
        yield Call(call[1], literals, source.count("\n", 0, call.start()) + 1)


def calls_in(path: Path) -> list[Call]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return sorted(python_calls(source), key=lambda call: call.line)
    return list(textual_calls(source if path.suffix == ".js" else templatize(source)))


def extract(root: Path, domain: str) -> Catalog:
    found = Catalog()
    names = sorted(path.relative_to(root).as_posix() for pattern in SOURCES[domain] for path in root.glob(pattern))
    for name in names:
        for function, literals, line in [] if name == DEFINITIONS else calls_in(root / name):
            has_context, has_plural = "pgettext" in function, function.startswith("n")
            if len(literals) < 1 + has_context + has_plural:
                raise SourceError(f"{name}:{line}: {function} needs plain string literals")
            context = literals.pop(0) if has_context else None
            found.add(tuple(literals[:2]) if has_plural else literals[0], context=context, locations=[(name, line)])
    return found


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def messages(catalog: Catalog) -> dict[tuple[str | None, tuple[str, ...]], Message]:
    return {(message.context, forms(message.id)): message for message in catalog if message.id}


def read(path: Path) -> Catalog:
    """Babel reads a missing plural form as an empty one, and refuses one too many."""
    content = path.read_bytes() if path.exists() else b""
    try:
        return read_po(io.BytesIO(content), locale=path.parents[1].name, abort_invalid=True)
    except PoFileError as error:
        raise SourceError(f"{path}: {error}") from None


def merged(source: Catalog, translated: Catalog) -> Catalog:
    """The source's messages in the source's order, with whatever translations they have."""
    catalog = SteadyCatalog(translated.locale, header_comment=translated.header_comment, fuzzy=False)
    catalog.mime_headers = translated.mime_headers
    known = messages(translated)
    for key, message in messages(source).items():
        old = known.get(key, message)
        catalog.add(
            message.id,
            old.string,
            locations=message.locations,
            flags=old.flags & {"fuzzy"},
            user_comments=old.user_comments,
            context=message.context,
        )
    return catalog


def compiled(catalog: Catalog) -> bytes:
    output = io.BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def fault_of(message: Message) -> str | None:
    originals, translations = forms(message.id), forms(message.string)
    if not translations or not all(text.strip() for text in translations):
        return "empty"
    if message.fuzzy:
        return "fuzzy"
    for index, translation in enumerate(translations):
        original = originals[min(index, len(originals) - 1)]
        if set(_PLACEHOLDER.findall(original)) != set(_PLACEHOLDER.findall(translation)):
            return "placeholders differ"
        if sorted(_TAG.findall(original)) != sorted(_TAG.findall(translation)):
            return "HTML tags differ"
        # Templates do not escape a translation, so a straight quote would end the attribute that holds it.
        if '"' in translation and '"' not in original:
            return "straight quotes"
    return None


def faults(source: Catalog, path: Path) -> Iterator[str]:
    translated = read(path)
    wanted, known = messages(source), messages(translated)
    found: list[tuple[str | None, Message]] = [
        (fault_of(known[key]) if key in known else "missing", message) for key, message in wanted.items()
    ]
    found += [("obsolete", message) for key, message in known.items() if key not in wanted]
    found += [("obsolete", message) for message in translated.obsolete.values()]
    for fault, message in found:
        if fault:
            yield f"{fault}: {forms(message.id)[0]!r}" + (f" ({message.context})" if message.context else "")
    binary = path.with_suffix(".mo")
    if not binary.exists() or binary.read_bytes() != compiled(merged(translated, translated)):
        yield f"out of date: {binary.name}"


def catalogs(root: Path) -> Iterator[tuple[Catalog, Path]]:
    """Each domain's messages, with its .po file in each language."""
    for domain in SOURCES:
        source = extract(root, domain)
        for folder in sorted((root / LOCALE).glob("*/LC_MESSAGES")):
            yield source, folder / f"{domain}.po"


def update(root: Path) -> None:
    for source, path in catalogs(root):
        catalog = merged(source, read(path))
        output = io.BytesIO()
        write_po(output, catalog, width=120, include_lineno=False)
        path.write_bytes(output.getvalue().rstrip() + b"\n")
        path.with_suffix(".mo").write_bytes(compiled(catalog))


def check(root: Path) -> list[str]:
    return [f"{path.relative_to(root)}: {fault}" for source, path in catalogs(root) for fault in faults(source, path)]


def main(arguments: list[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["update", "check"])
    is_update = parser.parse_args(arguments).command == "update"
    try:
        if is_update:
            update(root)
        problems = check(root)
    except SourceError as error:
        print(error)
        return 1
    print("\n".join(problems) or "Every message is translated.")
    if problems and not is_update:
        print("Run `python -m scripts.translations update`, translate what it lists, and run it again.")
    return 1 if problems and not is_update else 0


if __name__ == "__main__":
    sys.exit(main())
