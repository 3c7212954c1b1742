"""Static files, minified and compressed once for each version and then served from the data folder."""

import gzip
import shutil
import tempfile
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import brotli
import rcssmin
import rjsmin
from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI
from servestatic.responders import StaticFile

_COMPRESSIBLE = {".css", ".js", ".json", ".svg", ".webmanifest"}
_MINIFIERS = {".css": rcssmin.cssmin, ".js": rjsmin.jsmin}
_FILES_IN_MEMORY = 400
# The ETag serves as well, and a first visit to the table would pay for this seventy times.
_NEEDLESS_HEADER = "Last-Modified"
_CONDITIONS = (b"range", b"if-none-match", b"if-modified-since")
# A page opened before an upgrade may still ask for the earlier version's modules.
_OLD_VERSION_SECONDS = 7 * 24 * 60 * 60


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    if settings.DEBUG:
        server = ServeStaticASGI(application, autorefresh=True, max_age=0)
        server.add_files(settings.ASSETS_DIR / "static", prefix=settings.STATIC_URL)
        if admin_files := finders.find("admin"):
            server.add_files(admin_files, prefix=f"{settings.STATIC_URL}admin/")
        return server
    if not root.is_dir():
        _collect(root)
    # No other site reads these files, and a first visit to the table would pay for that header seventy times.
    server = ServeStaticASGI(application, immutable_file_test=lambda path, url: True, allow_all_origins=False)
    for version in prune_versions(root):
        server.add_files(version, prefix=f"/static/{version.name}/")
    return _from_memory(server)


def _from_memory(server: Any) -> Any:
    """Answers plain requests for whole files by itself. ServeStatic would start a thread to read each one."""

    @lru_cache(maxsize=_FILES_IN_MEMORY)
    def answer(path: str, encodings: bytes) -> tuple[list[tuple[bytes, bytes]], bytes]:
        response = server.files[path].get_response("GET", {"HTTP_ACCEPT_ENCODING": encodings.decode("latin-1")})
        with response.file as file:
            headers = [(name, value) for name, value in response.headers if value and name != _NEEDLESS_HEADER]
            return [(name.encode(), value.encode()) for name, value in headers], file.read()

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        is_file = scope["method"] == "GET" and isinstance(server.files.get(scope["path"]), StaticFile)
        if not is_file or any(name in _CONDITIONS for name, _value in scope["headers"]):
            await server(scope, receive, send)
            return
        headers, body = answer(scope["path"], dict(scope["headers"]).get(b"accept-encoding", b""))
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return application


def minified(source: Path) -> bytes:
    """Without comments and spare white space, which are a quarter of a script even once it is compressed."""
    content = source.read_bytes()
    minify = _MINIFIERS.get(source.suffix)
    return minify(content.decode()).encode() if minify else content


def prune_versions(current: Path) -> list[Path]:
    """Delete the versions that were replaced over a week ago, and give the rest."""
    # An upgrade may have been undone, and then this version's week has not begun.
    _replacement_mark(current).unlink(missing_ok=True)
    kept = [current]
    for folder in current.parent.iterdir():
        if folder == current or not folder.is_dir():
            continue
        # A process that starts at the same moment may delete it first.
        with suppress(FileNotFoundError):
            is_draft = folder.name.startswith(".")
            unused_since = folder.stat().st_mtime if is_draft else _replaced_at(folder)
            if time.time() - unused_since >= _OLD_VERSION_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
                _replacement_mark(folder).unlink(missing_ok=True)
            elif not is_draft:
                kept.append(folder)
    return kept


def _replacement_mark(version: Path) -> Path:
    return version.with_name(f".replaced-{version.name}")


def _replaced_at(version: Path) -> float:
    """When another version first started, which may be now."""
    mark = _replacement_mark(version)
    try:
        if not mark.exists():
            mark.touch()
    except OSError:  # A full disk must not stop the start.
        return time.time()
    return mark.stat().st_mtime


def _collect(root: Path) -> None:
    """Built beside its place and then renamed, so that a process never serves half of another's work."""
    root.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent, prefix=".draft-"))
    for finder in finders.get_finders():
        for name, storage in finder.list(["ninja"]):
            source, target = Path(storage.path(name)), draft / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            if source.suffix in _COMPRESSIBLE and source.is_relative_to(settings.ASSETS_DIR / "static"):
                content = minified(source)
                target.write_bytes(content)
                target.with_name(f"{target.name}.br").write_bytes(brotli.compress(content, quality=10))
                target.with_name(f"{target.name}.gz").write_bytes(gzip.compress(content))
    with suppress(OSError):
        draft.rename(root)
    shutil.rmtree(draft, ignore_errors=True)
