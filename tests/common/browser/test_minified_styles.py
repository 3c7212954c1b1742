"""The styles that are served mean what the written ones do."""

from django.conf import settings

_RULES = """(text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    // A value with a variable in it is kept as it was written. Only the spaces in a sum say anything.
    const values = ({cssText}) => cssText.replace(/\\s([+-])\\s/g, "_$1_").replace(/\\s/g, "");
    const read = (rule) => [
        rule.selectorText ?? rule.conditionText?.replaceAll(": ", ":") ?? rule.name ?? rule.keyText,
        rule.style && values(rule.style),
        [...(rule.cssRules ?? [])].map(read),
    ];
    return [...sheet.cssRules].map(read);
}"""


def test_minifying_changes_no_rule(open_page):
    page = open_page()
    page.goto("/rules")
    folder = page.locator("link[rel=stylesheet]").first.get_attribute("href").partition("/css/")[0]
    static = settings.ASSETS_DIR / "static"
    paths = list(static.rglob("*.css"))
    assert paths
    for path in paths:
        written = path.read_text("utf-8")
        served = page.request.get(f"{folder}/{path.relative_to(static).as_posix()}").text()
        assert len(served) < len(written)
        assert page.evaluate(_RULES, served) == page.evaluate(_RULES, written), path.name
