import pytest

from tests.support.seeds import use_seed
from tests.upgrade.readings import read_everything
from tests.upgrade.sites import Database, opened

DATABASES = [
    pytest.param("sqlite", marks=pytest.mark.xdist_group("upgrade_sqlite")),
    pytest.param("postgresql", marks=[pytest.mark.xdist_group("upgrade_postgresql"), pytest.mark.long]),
]


@pytest.fixture(scope="module", params=DATABASES)
def site(request, tmp_path_factory, head_start):
    """The latest server on the module's RELEASE. Its `answers` are read before any test can change them."""
    url = request.getfixturevalue("postgresql").new_database() if request.param == "postgresql" else None
    folder = head_start(tmp_path_factory.mktemp("upgraded"), has_database=False)
    use_seed("upgrade")
    with opened(request.module.RELEASE, Database(folder, url)) as upgraded:
        upgraded.answers = read_everything(upgraded)
        yield upgraded
