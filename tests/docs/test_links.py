"""The docs point only at things that exist, and so does whatever points at the docs."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
SOURCE_FOLDERS = (
    ".ci",
    "dominoes_site",
    "examples",
    "games",
    "requirements",
    "scripts",
    "static",
    "templates",
    "tests",
)
SOURCE_SUFFIXES = {"", ".css", ".html", ".js", ".po", ".py", ".toml"}
PROJECT_PATH = re.compile(rf"(?<![\w/.-])(?:docs|{'|'.join(map(re.escape, SOURCE_FOLDERS))})/[\w./*-]*")
# A recipe names the file that its reader will write in capitals, as in games/engine/NAME.py.
PLACEHOLDER = re.compile(r"\b(?!LC_MESSAGES\b)[A-Z][A-Z_]+\b")
FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]+`")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose_of(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def code_of(page):
    return " ".join(FENCED.findall(page.read_text(encoding="utf-8")) + CODE_SPAN.findall(prose_of(page)))


def anchors_of(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each relative link as the file that it leads to, and its anchor or the empty text."""
    targets = re.findall(r'(?:\]\(|src=")([^)"]+)', CODE_SPAN.sub("", prose_of(page)))
    parts = (target.partition("#") for target in targets if "://" not in target)
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def exists(target, anchor):
    return target.exists() and (not anchor or anchor in anchors_of(target))


@each_page
def test_links_and_anchors_lead_somewhere(page):
    assert [link for link in links_of(page) if not exists(*link)] == []


@each_page
def test_files_that_a_page_names_exist(page):
    paths = {path.rstrip("./") for path in PROJECT_PATH.findall(code_of(page)) if not PLACEHOLDER.search(path)}
    assert [path for path in sorted(paths) if not any(ROOT.glob(path))] == []


@each_page
def test_modules_that_a_page_runs_or_imports_exist(page):
    modules = re.findall(r"(?:-m|from) ((?:dominoes_site|games|scripts|tests)(?:\.[a-z_]+)+)\b(?!\.)", code_of(page))
    paths = [ROOT.joinpath(*module.split(".")) for module in modules]
    assert [path for path in paths if not (path.is_dir() or path.with_suffix(".py").exists())] == []


def test_the_readme_lists_every_page():
    listed = {target for target, _ in links_of(ROOT / "README.md")}
    assert [page for page in PAGES if page not in listed] == [ROOT / "README.md"]


def test_pages_that_the_source_names_exist():
    files = [*ROOT.glob("*"), *(file for folder in SOURCE_FOLDERS for file in (ROOT / folder).rglob("*"))]
    named = [
        (file, path, anchor)
        for file in files
        if file.suffix in SOURCE_SUFFIXES and file.is_file()
        for path, anchor in re.findall(
            r"(?<![\w/.])(docs/[\w./-]*\w)(?:#([\w-]+))?", file.read_text(encoding="utf-8", errors="replace")
        )
    ]
    assert named
    assert [(file, path, anchor) for file, path, anchor in named if not exists(ROOT / path, anchor)] == []
