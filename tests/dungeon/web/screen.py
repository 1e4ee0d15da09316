"""The Dungeon page as a player handles it."""

from contextlib import contextmanager

from playwright.sync_api import expect


class Table:
    def __init__(self, page, address=None):
        self.page = page
        if address:
            page.goto(address)
        self.element = page.locator(".play")
        self.banner = page.get_by_role("region", name="Turn")
        self.prompt = page.locator(".prompt")
        self.result = page.locator("dialog.result")
        expect(self.element).to_be_visible()

    @contextmanager
    def answered(self):
        """Wait until what is done inside has been answered, acted out and drawn."""
        revision = int(self.element.get_attribute("data-revision"))
        yield
        expect(self.element).to_have_attribute("data-revision", str(revision + 1))

    @property
    def is_playing(self):
        return self.element.get_attribute("data-status") == "playing"

    def square(self, square):
        return self.page.locator(f'.square[data-x="{square[0]}"][data-y="{square[1]}"]')

    def side(self, tile_id, direction):
        return self.page.locator(f'.tiles [data-tile="{tile_id}"] [data-side="{direction}"]')

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def click(self, name):
        with self.answered():
            self.button(name).click()

    def press(self, key):
        with self.answered():
            self.page.keyboard.press(key)

    def walk(self, square):
        with self.answered():
            self.square(square).click()

    def shown(self, selector):
        """The squares that match, in order."""
        pairs = "found => found.map(({dataset}) => [Number(dataset.x), Number(dataset.y)])"
        return sorted(self.page.locator(selector).evaluate_all(pairs))

    def window(self):
        """Left, top, width and height of what the camera sees."""
        return [float(n) for n in self.page.locator(".board").get_attribute("viewBox").split()]
