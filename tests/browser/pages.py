"""Checks that any screen must pass."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SCREENSHOTS = ROOT / "screenshots"

RECORD_SOUNDS = (Path(__file__).parent / "sounds.js").read_text()

DESKTOP = {"width": 1200, "height": 750}
PHONE = {"width": 360, "height": 700}


def check_accessible(page):
    """Fail on any serious or critical finding of axe-core."""
    assert AXE.exists(), "axe-core is missing; run `npm install`"
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    # Preloading would inline the style sheets, which the page's security policy forbids.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = page.evaluate("options => axe.run(options).then(r => r.violations)", options)
    findings = [
        f"{violation['id']} at {node['html'][:120]}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not findings, "\n".join(findings)


def screenshot(page, name):
    """Write screenshots/NAME.png, which git ignores."""
    path = SCREENSHOTS / f"{name}.png"
    page.screenshot(path=path, full_page=page.locator("dialog[open]").count() == 0)
    return path


def check_screen(page, name):
    """Take a screenshot, and check that the screen is accessible and does not scroll sideways."""
    screenshot(page, name)
    width = page.evaluate("document.body.scrollWidth")
    assert width <= page.viewport_size["width"], f"{name} is {width} px wide"
    check_accessible(page)


def check_sounds(peaks):
    """Of what RECORD_SOUNDS gives: each sound can be heard, none clips, and Mute silences all."""
    assert len(peaks) > 10
    assert [name for name, aloud, _ in peaks if not 0.01 < aloud < 1] == []
    assert [name for name, _, muted in peaks if muted > 0] == []
