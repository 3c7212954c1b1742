"""What the bundler refuses, and where it puts things. tests/js/bundles.test.js runs what it makes."""

import re

import pytest
from django.template import Context, Template

from dominoes_site.common.bundles.build import build, read_modules
from dominoes_site.common.bundles.linker import Linker
from dominoes_site.common.bundles.manifest import Manifest
from dominoes_site.common.bundles.modules import BundleError
from tests.support.server import ROOT

STATIC = ROOT / "static"


def built(folder, files):
    for name, text in {"bundles.toml": "", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return build(folder)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('import all from "./b.js";', "cannot be bundled"),
        ('import * as all from "./b.js";', "cannot be bundled"),
        ('import { one } from "a-package";', "cannot be bundled"),
        ("export default 1;", "cannot be bundled"),
        ('export { one } from "./b.js";', "cannot be bundled"),
        ("export let count = 0;", "cannot be bundled"),
        ('import("./" + name);', "cannot be bundled"),
        ('import.meta.resolve("./b.js");', "cannot be bundled"),
        ('import("./c.js");', "js/c.js, which does not exist"),
        ('import { two } from "./b.js";', "two, which js/b.js does not export"),
        ('import "./a.js";', "in a circle"),
    ],
)
def test_what_cannot_be_bundled_is_refused_by_name(tmp_path, source, complaint):
    with pytest.raises(BundleError, match=complaint) as refusal:
        built(tmp_path, {"js/a.js": source, "js/b.js": "export const one = 1;"})
    assert "js/a.js" in str(refusal.value)


def test_a_stylesheet_finds_its_pictures_from_its_bundle(tmp_path):
    files = {
        "bundles.toml": '[styles]\n"all.css" = ["css/board/a.css", "css/b.css"]',
        "css/board/a.css": 'a { mask: url("../../icons/a.svg"); }',
        "css/b.css": 'b { mask: url("data:,"); fill: url(#wood); }',
    }
    assert built(tmp_path, files)["all.css"] == 'a{mask:url("./icons/a.svg")}b{mask:url("data:,");fill:url(#wood)}'


def test_no_other_page_can_start_a_room_by_importing_from_its_bundle():
    manifest = Manifest.read(STATIC)
    homes = Linker(read_modules(STATIC, manifest), manifest.modules).homes
    assert [name for name, bundle in manifest.modules.items() if bundle.runs] == [
        "js/site/bundle.js",
        "js/room/bundle.js",
    ]
    assert all(name.startswith("js/room/") for name, home in homes.items() if home == "js/room/bundle.js")


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("css/common/bundle.css", ["css/common/tokens.css", "css/common/site.css", "css/common/faces.css"]),
        ("js/site/blocking-bundle.js", ["js/site/failed_load.js", "js/site/theme.js", "js/site/early-forms.js"]),
        ("js/room/bundle.js", ["js/room/main.js"]),
        ("js/board/bundle.js", []),
    ],
)
def test_a_page_loads_the_sources_in_debug_mode_and_otherwise_the_bundle(settings, name, sources):
    def loaded():
        tags = Template("{% load bundles %}{% bundle name %}").render(Context({"name": name}))
        return re.findall(r'"/static/\w+/([^"]+)"', tags)

    assert loaded() == [name]
    settings.DEBUG = True
    assert loaded() == sources


def test_a_bundle_of_styles_takes_in_the_lists_above_it():
    styles = Manifest.read(STATIC).styles
    with_trains = styles["css/board/trains-bundle.css"]
    assert with_trains[:3] == styles["css/common/bundle.css"]
    assert [name for name in with_trains if name != "css/board/trains.css"] == styles["css/play/bundle.css"]
