"""Firefox and WebKit, through Selenium. `scripts/test-browsers` installs them and runs these tests.

Each has the test's own server as its proxy, which refuses every other host, so nothing leaves.
"""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.browser.pages import DESKTOP
from tests.other_browsers.window import Window
from tests.publish.sites import BLANK

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    """A path for Selenium, which would otherwise try to download the program."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH; run scripts/test-browsers"
    return found


def firefox(proxy, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.proxy = proxy
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    # This also lets the setting of services.settings.server count.
    environment = environment | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit(proxy, environment):
    """WebKitGTK's MiniBrowser, which has no telemetry and no updates. It needs a display."""
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    environment = environment | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, server, tmp_path_factory):
    address = server.url.removeprefix("http://")
    proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
    environment = os.environ | {"HOME": str(tmp_path_factory.mktemp("home"))}
    with request.param(proxy, environment) as browser:
        browser.set_window_size(DESKTOP["width"], DESKTOP["height"] + 100)
        yield browser


@pytest.fixture
def window(driver, server, side_door):
    opened = Window(driver, server.url)
    if side_door:
        driver.get(server.url + BLANK)
        side_door.enter(opened.evaluate)
    yield opened
    assert driver.execute_script("return errors") == []
