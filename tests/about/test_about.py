import pytest

from dominoes_site import __version__
from games.models import SiteDetails
from games.queries import site

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only("these pages have no queries of their own")]


def test_the_footer_leads_to_both_pages_which_cost_a_visitor_no_query(client, django_assert_num_queries):
    assert '<a href="/about">About</a><a href="/privacy">Privacy</a>' in client.get("/").text
    with django_assert_num_queries(0):
        about, privacy = client.get("/about").text, client.get("/privacy").text
    assert f"version {__version__}." in about
    assert "has left no contact" in about
    assert "Download my data" not in privacy


@pytest.mark.parametrize("path", ["/about", "/es/about", "/privacy"])
def test_the_owners_name_and_contact_are_shown_as_text(client, monkeypatch, path):
    monkeypatch.setattr(site, "details", lambda: SiteDetails(name='<b>"Bones" & Co', contact="o'neil@bones.example"))
    page = client.get(path).text
    assert "&lt;b&gt;&quot;Bones&quot; &amp; Co" in page
    assert "<b>" not in page
    assert '<a href="mailto:o%27neil@bones.example">o&#x27;neil@bones.example</a>' in page
