"""Keeps every released name importable from where it was. `aliases` is the table; the project itself never uses it."""

import sys
from collections.abc import Sequence
from functools import partial, reduce
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from games.released.aliases import MODULES, NAMES


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def resolve(module: str, name: str) -> Any:
    """What a name in a released module stands for now."""
    if target := NAMES.get(module, {}).get(name):
        home, _, path = target.partition(":")
        return reduce(_step, path.split("."), import_module(home))
    if module in MODULES and not name.startswith("__") and f"{module}.{name}" not in MODULES:
        return getattr(import_module(MODULES[module]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _step(owner: Any, name: str) -> Any:
    return getattr(owner, name[:-2])() if name.endswith("()") else getattr(owner, name)


class _MovedModule(ModuleType):
    """Stands where a module was."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in (*vars(self), *NAMES.get(self.__name__, ())) if not each.startswith("_")]
        return resolve(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        """Setting a constant, as in `standings.WINS_A_DAY_OVER_GUESTS = 50`, reaches the code that reads it."""
        if name in self._names_at_home() and not isinstance(value, ModuleType):
            setattr(sys.modules[MODULES[self.__name__]], name, value)
        super().__setattr__(name, value)

    def _names_at_home(self) -> dict[str, Any]:
        moved_on = NAMES.get(self.__name__, {})
        found = vars(import_module(MODULES[self.__name__])).items()
        return {name: value for name, value in found if not name.startswith("__") and name not in moved_on}


class _MovedLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _MovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(module._names_at_home())


class _ThinnedLoader(SourceFileLoader):
    """For a module that is still there, but has lost some names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(resolve, module.__name__)


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            is_package = any(other.startswith(f"{fullname}.") for other in MODULES)
            return ModuleSpec(fullname, _MovedLoader(), is_package=is_package)
        spec = PathFinder.find_spec(fullname, path) if fullname in NAMES else None
        if spec and spec.origin:
            spec.loader = _ThinnedLoader(fullname, spec.origin)
        return spec
