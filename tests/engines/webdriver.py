"""As much of W3C WebDriver as the journey needs. Playwright drives only its own builds."""

import base64
import time

import httpx

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the standard's key for an element's id
# The standard has no console, so each page keeps its own list from the moment it has loaded.
WATCH = """
  const faults = (window.faults = []);
  addEventListener('error', event => faults.push(event.message));
  addEventListener('unhandledrejection', event => faults.push(String(event.reason)));
  addEventListener('securitypolicyviolation', event => faults.push(event.violatedDirective));
"""
# A swap, a navigation or an animation got in first, and the command did nothing.
TOO_SOON = {
    "no such element",
    "stale element reference",
    "element not interactable",
    "element click intercepted",
}


class DriverError(Exception):
    """The standard's name for the error, and the driver's message."""


class Browser:
    def __init__(self, driver: httpx.Client, capabilities):
        self.driver, self.session = driver, "/session"
        made = self.send("", {"capabilities": {"alwaysMatch": capabilities}})
        self.session += f"/{made['sessionId']}"
        self.send("/timeouts", {"script": 60_000, "pageLoad": 60_000})
        self.send("/window/rect", {"width": 1280, "height": 900})

    def send(self, path, body=None, method="POST"):
        response = self.driver.request(method, self.session + path, json=body)
        value = response.json()["value"]
        if response.is_error:
            raise DriverError(value["error"], value["message"])
        return value

    def quit(self):
        self.send("", method="DELETE")

    def run(self, script, *args):
        """A promise that the script returns is awaited."""
        return self.send("/execute/sync", {"script": script, "args": args})

    def faults(self):
        return self.run("return window.faults ?? []")

    def go(self, url):
        assert self.faults() == []
        self.send("/url", {"url": url})
        self.run(WATCH)

    def until(self, expression, *args, seconds=60):
        deadline, error = time.monotonic() + seconds, None
        while time.monotonic() < deadline:
            try:
                if found := self.run(f"return {expression}", *args):
                    return found
            except DriverError as raised:  # a page that is unloading runs no script
                error = raised
            time.sleep(0.1)
        shown = self.run("return document.body.innerText")
        raise AssertionError(
            f"never true: {expression} {args}\n{self.faults()}\n{shown}"
        ) from error

    def wait_for(self, selector, **options):
        self.until("!!document.querySelector(arguments[0])", selector, **options)

    def wait_for_text(self, selector, text, **options):
        holds = "document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        self.until(holds, selector, text, **options)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).textContent", selector)

    def _on(self, selector, command, body):
        deadline = time.monotonic() + 60
        while True:
            try:
                found = self.send("/element", {"using": "css selector", "value": selector})
                return self.send(f"/element/{found[ELEMENT]}/{command}", body)
            except DriverError as error:
                if error.args[0] not in TOO_SOON or time.monotonic() > deadline:
                    raise
            time.sleep(0.1)

    def click(self, selector):
        self._on(selector, "click", {})

    def fill(self, selector, text):
        self._on(selector, "clear", {})
        self._on(selector, "value", {"text": text})

    def choose_file(self, selector, path):
        self._on(selector, "value", {"text": str(path)})

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("/screenshot", method="GET")))
