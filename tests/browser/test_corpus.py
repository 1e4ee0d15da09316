import pytest
from playwright.sync_api import expect

from gridproof.corpus.read.entries import read_entries
from tests.browser.pages import PHONE, check_screen
from tests.rockets.web.screen import expect_win, place_by_keys, press
from tests.web.corpora import generate
from tests.web.servers import Server

pytestmark = pytest.mark.server_only


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return generate(
        tmp_path_factory.mktemp("corpus") / "puzzles.csv", "rockets", 60, "--min-arrows", "1"
    )


@pytest.fixture(scope="module")
def server(corpus):
    with Server(corpus.parent, "--corpus", corpus) as running:
        yield running


def test_a_corpus_is_browsed_filtered_and_played(page, corpus):
    entries = list(read_entries(corpus))
    page.goto("/")
    page.get_by_role("link", name="Browse puzzles.csv").click()
    expect(page.get_by_role("status")).to_have_text("puzzles.csv: 60 of 60 rows")
    page.wait_for_load_state("networkidle")
    check_screen(page, "corpus")
    page.get_by_label("Order").select_option("file")
    press(page, "Next")
    expect(page.get_by_role("listitem").first).to_contain_text("Row 24")
    page.get_by_label("Solution length").select_option(label="2")
    twos = [entry for entry in entries if len(entry.puzzle().solution) == 2]
    expect(page.get_by_role("status")).to_contain_text(f": {len(twos)} of 60")
    page.set_viewport_size(PHONE)
    check_screen(page, "corpus-phone")
    page.get_by_role("listitem").first.click()
    number = entries.index(twos[0])
    page.wait_for_url("**?run=*")
    page.reload()
    expect(page.get_by_role("heading", name=f"Row {number}", exact=True)).to_be_visible()
    check_screen(page, "corpus-row-phone")
    place_by_keys(page, twos[0].puzzle().solution)
    press(page, "Start")
    expect_win(page).get_by_role("button", name="Next row").click()
    number = entries.index(twos[1])
    expect(page.get_by_role("heading", name=f"Row {number}", exact=True)).to_be_visible()
    page.get_by_role("link", name="Corpus").click()
    expect(page.get_by_role("link", name=f"Row {number} ·")).to_be_focused()
    expect(page.get_by_label("Solution length")).to_have_value("2-2")

    page.goto("/corpus?page=99&utm_source=news")
    expect(page.get_by_role("navigation", name="Pages")).to_contain_text("3 / 3")
    for row, found in ((30, page.locator("a:focus")), (60, page.locator(".toast"))):
        page.get_by_label("Go to row").fill(str(row))
        press(page, "Go")
        expect(found).to_contain_text(f"ow {row}")
    sizes = page.get_by_label("Size")
    assert sizes.locator("option").count() <= 9
    sizes.select_option(index=1)
    low, high = map(int, sizes.input_value().split("-"))
    levels = (entry.puzzle().level for entry in entries)
    count = sum(low <= max(level.width, level.height) <= high for level in levels)
    expect(page.get_by_role("status")).to_contain_text(f": {count} of 60")
