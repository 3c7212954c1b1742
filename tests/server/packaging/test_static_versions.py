"""Pages that were opened before an upgrade still get their scripts."""

import os

import pytest

from dominoes_site.server.static_files import prune_versions


@pytest.fixture
def start(tmp_path):
    """Starts a version, and gives those that are served."""

    def start_version(name):
        (tmp_path / name).mkdir(exist_ok=True)
        return {version.name for version in prune_versions(tmp_path / name)}

    return start_version


def let_pass(folder, days):
    for path in folder.iterdir():
        earlier = path.stat().st_mtime - days * 24 * 60 * 60
        os.utime(path, (earlier, earlier))


def test_a_version_is_kept_for_a_week_from_when_it_was_replaced(start, tmp_path):
    start("old")
    let_pass(tmp_path, days=90)
    assert start("new") == {"old", "new"}
    let_pass(tmp_path, days=6)
    assert start("new") == {"old", "new"}
    let_pass(tmp_path, days=2)
    assert start("new") == {"new"}
    assert os.listdir(tmp_path) == ["new"]


def test_a_version_that_was_gone_back_to_gets_a_new_week(start, tmp_path):
    for name in ("old", "faulty", "old"):
        start(name)
    let_pass(tmp_path, days=30)
    assert start("mended") == {"old", "mended"}


def test_a_server_serves_the_files_of_the_version_that_it_replaced(start_server, head_start, tmp_path):
    versions = head_start(tmp_path / "site") / "static"
    (versions / "earlier").mkdir()
    (versions / "earlier" / "main.js").write_text("export {};")
    let_pass(versions, days=90)
    assert start_server().request("GET", "/static/earlier/main.js") == (200, "export {};")
