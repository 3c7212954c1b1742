"""Every script and stylesheet as it is served: minified, and with the bundles added."""

import posixpath
import re
from pathlib import Path

import rcssmin
import rjsmin

from dominoes_site.common.bundles.linker import Linker
from dominoes_site.common.bundles.manifest import Manifest
from dominoes_site.common.bundles.modules import BundleError, Module, relative, resolve

_RELATIVE_URL = re.compile(r"""url\((["']?)(?![a-z]+:|[/#])([^"')]+)\1\)""")


def build(folder: Path) -> dict[str, str]:
    """The files' texts, by their paths under `folder`. Comments and white space would be a quarter of their weight."""
    manifest = Manifest.read(folder)
    styles = {name: rcssmin.cssmin(text) for name, text in _sources(folder, "*.css").items()}
    scripts = {name: rjsmin.jsmin(_read(folder / name)) for names in manifest.scripts.values() for name in names}
    return {
        **styles,
        **{name: "".join(_moved(styles[it], it, name) for it in parts) for name, parts in manifest.styles.items()},
        **scripts,
        **{name: _joined(name, {it: scripts[it] for it in parts}) for name, parts in manifest.scripts.items()},
        **Linker(read_modules(folder, manifest), manifest.modules).files(),
    }


def read_modules(folder: Path, manifest: Manifest) -> dict[str, Module]:
    classic = {name for names in manifest.scripts.values() for name in names}
    return {name: Module.parse(name, text) for name, text in _sources(folder, "*.js").items() if name not in classic}


def _sources(folder: Path, pattern: str) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): _read(path) for path in sorted(folder.rglob(pattern))}


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _moved(stylesheet: str, name: str, bundle: str) -> str:
    """A stylesheet's relative addresses must lead to the same files from the bundle's folder."""
    return _RELATIVE_URL.sub(lambda url: f'url("{relative(bundle, resolve(name, url[2]))}")', stylesheet)


def _joined(bundle: str, scripts: dict[str, str]) -> str:
    for name in scripts:
        # A classic script's import() is relative to the script's own address.
        if posixpath.dirname(name) != posixpath.dirname(bundle):
            raise BundleError(f"{bundle} must be in the same folder as {name}.")
    return ";\n".join(scripts.values())
