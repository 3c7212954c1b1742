"""The records in a file: one as JSON, or many in a zip such as the site's download."""

import unicodedata
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedReader
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from games.engine.errors import RecordError
from games.engine.records import MAX_RECORD_BYTES, Record, parse_record

MAX_UNPACKED_BYTES = 256 * 1024 * 1024
_ENCRYPTED = 0x1
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)


class RecordFile(NamedTuple):
    """`read` may raise RecordError, and works only until the next one is asked for."""

    name: str
    read: Callable[[], Record]


def records_in(name: str) -> Iterator[RecordFile]:
    """Raises RecordError if the file as a whole is of no use."""
    try:
        with Path(name).open("rb") as file:
            if file.peek(2).startswith(b"PK"):
                yield from _zipped(name, file)
            else:
                yield RecordFile(name, partial(parse_record, file.read(MAX_RECORD_BYTES + 1)))
    except OSError as error:
        raise RecordError(f"cannot be read: {error.strerror}") from None


def _zipped(name: str, file: BufferedReader) -> Iterator[RecordFile]:
    if not file.seekable():
        raise RecordError("a zip cannot be read from a pipe; save it as a file")
    try:
        archive = ZipFile(file)
    except _DAMAGE:
        raise RecordError("the zip is damaged or incomplete; download it again") from None
    entries = [entry for entry in archive.infolist() if _is_record(entry)]
    if not entries:
        raise RecordError("the zip holds no .json record")
    # zipfile never gives more of an entry than its stated size.
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise RecordError(f"a zip may unpack to at most {MAX_UNPACKED_BYTES // 1024 // 1024} MB")
    for entry in entries:
        yield RecordFile(f"{name}/{_printable(entry.filename)}", partial(_unpack, archive, entry))


def _is_record(entry: ZipInfo) -> bool:
    """macOS adds a hidden ._NAME.json beside each file that it zips."""
    path = PurePosixPath(entry.filename.replace("\\", "/"))
    return path.suffix.lower() == ".json" and not path.name.startswith(".") and not entry.is_dir()


def _unpack(archive: ZipFile, entry: ZipInfo) -> Record:
    if entry.flag_bits & _ENCRYPTED:
        raise RecordError("it has a password; unpack the zip first")
    # zipfile inflates the other methods without a bound on memory.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise RecordError("it is compressed in an unusual way; unpack the zip first")
    try:
        with archive.open(entry) as packed:
            data = packed.read(MAX_RECORD_BYTES + 1)
    except _DAMAGE:
        raise RecordError("this part of the zip is damaged; download it again") from None
    return parse_record(data)


def _printable(name: str) -> str:
    """A name in someone else's zip must not steer the terminal."""
    return "".join("?" if unicodedata.category(character) == "Cc" else character for character in name)
