"""Reads the imports and exports of a JavaScript module.

This is not a parser. It knows the plain forms that eslint.config.js allows, as Prettier lays them out, and refuses the
rest. tests/js/bundles.test.js checks its reading of every script against a real parser's.
"""

import posixpath
import re
from dataclasses import dataclass
from typing import NamedTuple

import rjsmin

LAZY_IMPORT = re.compile(r'(?<![\w$.#])import\("(\.[\w./-]+)"\)')
OWN_URL = "import.meta.url"
_IMPORT = re.compile(r'^import (?:\{([\w$,\s]*)\} from )?"(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(
    r"^export (?:(?:async function|function|class|const) ([\w$]+)|const [\[{]([\w$:,\s]+)[\]}] =)", re.MULTILINE
)
_EXPORT_WORD = re.compile(r"^export ", re.MULTILINE)
_OTHER_STATEMENT = re.compile(r"^(?:import|export)\b(?![(.]).*", re.MULTILINE)
# `import(src)` is for a script element's address, which is absolute and so means the same in any file.
_OTHER_EXPRESSION = re.compile(r"(?<![\w$.#])import(?:\((?!src\))|\.meta).{0,40}")


class BundleError(Exception):
    pass


class Import(NamedTuple):
    """`names` maps each imported name to its local one."""

    module: str
    names: dict[str, str]


@dataclass(frozen=True)
class Module:
    """`body` is minified, and has neither the import statements nor the word `export`."""

    name: str
    imports: list[Import]
    exports: list[str]
    body: str

    @classmethod
    def parse(cls, name: str, source: str) -> "Module":
        imports = [Import(resolve(name, path), _imported_names(names)) for names, path in _IMPORT.findall(source)]
        exports = [
            part.rpartition(":")[2].strip() for one, many in _EXPORT.findall(source) for part in _split(one or many)
        ]
        rest = _IMPORT.sub("", source)
        body = rjsmin.jsmin(_EXPORT_WORD.sub("", rest))
        unknown = _OTHER_STATEMENT.search(_EXPORT.sub("", rest)) or _OTHER_EXPRESSION.search(
            LAZY_IMPORT.sub("", body).replace(OWN_URL, "")
        )
        if unknown:
            raise BundleError(f"{name} has a form of import or export that cannot be bundled: {unknown[0]}")
        return cls(name, imports, exports, body)

    @property
    def lazy_imports(self) -> list[str]:
        return [resolve(self.name, path) for path in LAZY_IMPORT.findall(self.body)]


def resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def relative(importer: str, name: str) -> str:
    path = posixpath.relpath(f"/{name}", f"/{posixpath.dirname(importer)}")
    return path if path.startswith("../") else f"./{path}"


def _split(names: str) -> list[str]:
    return [name for name in names.split(",") if name.strip()]


def _imported_names(names: str) -> dict[str, str]:
    return {words[0]: words[-1] for words in map(str.split, _split(names))}
