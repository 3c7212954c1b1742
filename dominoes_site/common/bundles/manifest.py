"""The list of bundles. Every name in it is a path under static/."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ModuleBundle:
    """static/bundles.toml says what each field means."""

    holds: list[str]
    runs: str | None = None
    other_folders_go_to: str | None = None


@dataclass(frozen=True)
class Manifest:
    styles: dict[str, list[str]]
    scripts: dict[str, list[str]]
    modules: dict[str, ModuleBundle]

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        listed = tomllib.loads((folder / "bundles.toml").read_text(encoding="utf-8"))
        modules = {name: ModuleBundle(**fields) for name, fields in listed.get("modules", {}).items()}
        lists: dict[str, list[str]] = {}
        for name, parts in listed.get("styles", {}).items():
            lists[name] = [file for part in parts for file in lists.get(part, [part])]
        styles = {name: files for name, files in lists.items() if name.endswith(".css")}
        return cls(styles, listed.get("scripts", {}), modules)
