"""Firefox and WebKit, driven by Selenium. Both are the system's own: nothing is downloaded, and neither calls home."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.needs import missing

PATIENCE_SECONDS = 60

_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    # Any other name that Firefox looks up resolves to this computer.
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
}


def _program(name, how):
    return shutil.which(name) or missing(name, how)


def _environment(folder):
    """No proxy, and a home folder that the test throws away."""
    kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return {name: value for name, value in kept.items() if not name.startswith("XDG_")} | {"HOME": str(folder)}


@contextmanager
def _firefox(folder, accept_insecure_certs):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox", "install Firefox")
    options.add_argument("-headless")
    options.accept_insecure_certs = accept_insecure_certs
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    geckodriver = _program("geckodriver", "get it from conda-forge, Homebrew or Mozilla")
    log = str(folder / "driver.log")
    service = webdriver.FirefoxService(geckodriver, log_output=log, env=_environment(folder))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number when it is ready."""
    command = [_program("Xvfb", "install xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def _webkit(folder, accept_insecure_certs):
    program = _program("WebKitWebDriver", "install webkit2gtk-driver, which only Linux has")
    # With no options of its own, the driver starts its package's MiniBrowser.
    options = webdriver.WebKitGTKOptions()
    options.accept_insecure_certs = accept_insecure_certs
    with _display() as display:
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        # Drawing through an emulated graphics card takes most of a core.
        settings |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "GIO_USE_PROXY_RESOLVER": "dummy"}
        log = str(folder / "driver.log")
        service = webdriver.WebKitGTKService(program, log_output=log, env=_environment(folder) | settings)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


class Drivers(ExitStack):
    """Starts browsers, each with cookies of its own, and ends them all on leaving."""

    def __init__(self, folder: Path):
        super().__init__()
        self._folder = folder
        self._started = 0
        # Given both paths, Selenium does not run its Manager. These settings keep it offline even if it does.
        os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", SE_AVOID_BROWSER_DOWNLOAD="true")

    def open(self, engine, size=(1280, 900), accept_insecure_certs=False):
        """`engine` is "firefox" or "webkit". Neither makes a window narrower than 450 to 500 pixels."""
        self._started += 1
        folder = self._folder / f"{engine}-{self._started}"
        folder.mkdir()
        start = {"firefox": _firefox, "webkit": _webkit}[engine]
        driver = self.enter_context(start(folder, accept_insecure_certs))
        driver.set_page_load_timeout(PATIENCE_SECONDS)
        driver.set_window_size(*size)
        return driver
