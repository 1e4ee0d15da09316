"""A page in a browser that Selenium drives."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.fixtures import PATIENCE_MS
from tests.browser.pages import SCREENSHOTS
from tests.publish.sites import BLANK

LONG_PRESS_SECONDS = 1
SPY = """
Object.assign(window, { errors: [], notes: 0 });
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
const { start } = AudioScheduledSourceNode.prototype;
AudioScheduledSourceNode.prototype.start = function (when) {
  window.notes++;
  start.call(this, when);
};
"""
SKIP_ANIMATIONS = "for (const one of arguments[0].getAnimations({ subtree: true })) one.cancel();"


class Window:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.name = "firefox" if driver.name == "firefox" else "webkit"

    def visit(self, address):
        self.driver.get(self.url + address)
        self.driver.execute_script(SPY)
        self.find("main > *")

    def evaluate(self, function, value):
        """Firefox stores no array made by the driver's script, so a blank page runs this one."""
        is_blank = self.driver.current_url.endswith(BLANK)
        callee = "window.eval(arguments[1])" if is_blank else f"({function})"
        return self.driver.execute_script(f"return {callee}(arguments[0])", value, function)

    def until(self, condition, message=""):
        passing = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, passing)
        return wait.until(lambda _: condition(), message)

    def find(self, selector, text=""):
        """The first element that matches and holds the text, once there is one."""

        def matches():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return [one for one in found if text in one.get_property("textContent")]

        return self.until(matches, f"no {selector} says {text!r}")[0]

    def cell(self, x, y, label=""):
        said = f'[aria-label*="{label}"]' if label else ""
        return self.find(f'[data-x="{x}"][data-y="{y}"]{said}')

    def point_at(self, element, *, by_touch=False):
        """WebKitGTK's driver has no touch, so there the mouse stands in for a finger."""
        is_touch = by_touch and self.name == "firefox"
        devices = [PointerInput("touch", "finger")] if is_touch else None
        actions = ActionChains(self.driver, duration=0, devices=devices)
        # That driver also cannot find the middle of every SVG element.
        box = self.driver.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", element
        )
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        actions.w3c_actions.pointer_action.move_to_location(*middle)
        return actions

    def click(self, element):
        self.point_at(element).click().perform()

    def long_press(self, element):
        held = self.point_at(element, by_touch=True).click_and_hold()
        held.pause(LONG_PRESS_SECONDS).release().perform()

    def swipe(self, element, across, down):
        held = self.point_at(element, by_touch=True).click_and_hold()
        held.move_by_offset(across, down).release().perform()

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def expect_win(self, text, name):
        self.driver.execute_script(SKIP_ANIMATIONS, self.find("dialog[open]", text))
        SCREENSHOTS.mkdir(exist_ok=True)
        self.driver.save_screenshot(SCREENSHOTS / f"{name}-{self.name}.png")
        assert self.driver.execute_script("return notes") > 0
