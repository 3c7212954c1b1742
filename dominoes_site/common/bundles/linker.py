"""Puts JavaScript modules into bundles, and points every import at the bundle that holds its module.

A bundle is an ordinary module that exports one function for each of its members. The function runs the member when it
is first called, and returns the member's exports. Each member is in one bundle only, and a browser loads a bundle only
once, so a module still runs once, and only when something imports it.
"""

import posixpath
import re
from graphlib import CycleError, TopologicalSorter

from dominoes_site.common.bundles.manifest import ModuleBundle
from dominoes_site.common.bundles.modules import LAZY_IMPORT, OWN_URL, BundleError, Module, relative, resolve

# As with a real module, one that has thrown is not run again, and gives each importer the same error.
_ONCE = (
    "const $once=run=>{let give=()=>{try{const exports=run();give=()=>exports}"
    "catch(error){give=()=>{throw error}}return give()};return()=>give()};"
)


class Linker:
    """`homes` maps each bundled module to its bundle."""

    def __init__(self, modules: dict[str, Module], bundles: dict[str, ModuleBundle]) -> None:
        self._modules, self._bundles = modules, bundles
        self._check_imports()
        self.homes: dict[str, str] = {}
        for name, bundle in bundles.items():
            for module in [*filter(None, [bundle.runs]), *bundle.holds]:
                self._place(module, name)
        self._check_bundles()

    def files(self) -> dict[str, str]:
        """The text of every bundle and module, by its path."""
        return {
            **{name: self._bundle(name) for name in self._bundles},
            **{name: self._stub(it) if name in self.homes else self._alone(it) for name, it in self._modules.items()},
        }

    def _check_imports(self) -> None:
        for module in self._modules.values():
            for name, names in [*module.imports, *((name, {}) for name in module.lazy_imports)]:
                if name not in self._modules:
                    raise BundleError(f"{module.name} imports {name}, which does not exist.")
                if missing := set(names) - set(self._modules[name].exports):
                    raise BundleError(f"{module.name} imports {min(missing)}, which {name} does not export.")
        _refuse_cycles({name: {it.module for it in module.imports} for name, module in self._modules.items()})

    def _check_bundles(self) -> None:
        needs: dict[str, set[str]] = {name: set() for name in self._bundles}
        for name, home in self.homes.items():
            needs[home] |= {self.homes[it.module] for it in self._modules[name].imports} - {home}
        _refuse_cycles(needs)

    def _place(self, name: str, bundle_name: str) -> None:
        if name not in self._modules:
            raise BundleError(f"{bundle_name} is to hold {name}, which does not exist.")
        if name in self.homes:
            return
        overflow = self._bundles[bundle_name].other_folders_go_to
        is_inside = name.startswith(f"{posixpath.dirname(bundle_name)}/")
        self.homes[name] = home = overflow if overflow and not is_inside else bundle_name
        for imported in self._modules[name].imports:
            self._place(imported.module, home)

    def _bundle(self, name: str) -> str:
        entry = self._bundles[name].runs
        members = [self._modules[member] for member, home in self.homes.items() if home == name]
        parts = [self._bundle_imports(members, name), _ONCE]
        for member in members:
            if member.name != entry:
                exports = ",".join(member.exports)
                code = f"{self._code(member, name)}\nreturn{{{exports}}}"
                parts.append(f"export const {_runner(member.name)}=$once(()=>{{{code}}});")
        if entry:
            # The bundle does not wait for its entry, which may itself be waiting for a part that imports the bundle.
            parts.append(f"(async()=>{{{self._code(self._modules[entry], name)}\n}})();")
        return "\n".join(parts)

    def _alone(self, module: Module) -> str:
        """A module that is in no bundle is still a module of its own."""
        exports = f"\nexport{{{','.join(module.exports)}}};" if module.exports else ""
        return self._bundle_imports([module], module.name) + self._code(module, module.name) + exports

    def _stub(self, module: Module) -> str:
        """What is left at a bundled module's address, for a page that names it in a script tag."""
        home = self.homes[module.name]
        if self._bundles[home].runs == module.name:
            return f'import"{relative(module.name, home)}";'
        runner, exports = _runner(module.name), ",".join(module.exports)
        return f'import{{{runner}}}from"{relative(module.name, home)}";export const{{{exports}}}={runner}();'

    def _bundle_imports(self, modules: list[Module], file: str) -> str:
        runners: dict[str, set[str]] = {}
        for module in modules:
            for name, _names in module.imports:
                if self.homes.get(name, file) != file:
                    runners.setdefault(self.homes[name], set()).add(_runner(name))
        return "".join(
            f'import{{{",".join(sorted(names))}}}from"{relative(file, home)}";' for home, names in runners.items()
        )

    def _code(self, module: Module, file: str) -> str:
        """The module's imports and body, as they must be written in `file`."""
        statements = []
        for name, names in module.imports:
            is_bundled = name in self.homes
            joint = ":" if is_bundled else " as "
            listed = ",".join(it if it == local else f"{it}{joint}{local}" for it, local in names.items())
            statements.append(
                f"const{{{listed}}}={_runner(name)}();"
                if is_bundled
                else f'import{{{listed}}}from"{relative(file, name)}";'
            )
        body = LAZY_IMPORT.sub(lambda found: self._lazy_import(resolve(module.name, found[1]), file), module.body)
        if file != module.name:
            body = body.replace(OWN_URL, f'(new URL("{relative(file, module.name)}",{OWN_URL}).href)')
        return "".join(statements) + body

    def _lazy_import(self, name: str, file: str) -> str:
        home = self.homes.get(name)
        if home is None:
            return f'import("{relative(file, name)}")'
        if home == file:
            return f"Promise.resolve().then({_runner(name)})"
        return f'import("{relative(file, home)}").then(bundle=>bundle.{_runner(name)}())'


def _runner(module: str) -> str:
    """js/lib/dom.js is run by `$lib$dom`."""
    return re.sub(r"[^\w$]", "_", module.removeprefix("js").removesuffix(".js").replace("/", "$"))


def _refuse_cycles(imports: dict[str, set[str]]) -> None:
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        raise BundleError(f"These import each other in a circle: {', '.join(error.args[1])}") from None
