"""Chromium and Firefox behind one class. Both take WebDriver's commands: the one through
ChromeDriver, over HTTP, and the other on its own Marionette port.

A browser is slow to start, so a test borrows one and is given a new tab.
"""

import atexit
import base64
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import harness as h

ENTER, TAB, ESCAPE = "\ue007", "\ue004", "\ue00c"
LEFT, UP, RIGHT = "\ue012", "\ue013", "\ue014"
AXE = h.ROOT / "build" / "axe" / "node_modules" / "axe-core" / "axe.min.js"

# A width, a height, and whether there is a finger in place of a mouse.
DESKTOP, PHONE = (1280, 800, False), (390, 780, True)
LINE = "document.getElementById('line')"

# Each command's name in Marionette, and its method and path in HTTP.
COMMANDS = {
    "NewSession": "POST ",
    "NewWindow": "POST /window/new",
    "SwitchToWindow": "POST /window",
    "CloseWindow": "DELETE /window",
    "SwitchToFrame": "POST /frame",
    "Navigate": "POST /url",
    "Refresh": "POST /refresh",
    "ExecuteScript": "POST /execute/sync",
    "PerformActions": "POST /actions",
    "FindElements": "POST /elements",
    "ElementClick": "POST /element/{id}/click",
    "TakeScreenshot": "GET /screenshot",
}


class Redrawn(Exception):
    """The page replaced an element after it was found, and nothing was done to it."""


def eventually(condition, explain=str):
    deadline = time.monotonic() + h.PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
    return result


def raise_for(error):
    if error["error"] == "stale element reference":
        raise Redrawn
    raise AssertionError(error)


class Browser:
    """A subclass has `start`, `call`, `resize` and `errors`, which are those since it last ran."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="mudkiln-browser-"))
        self.process = None
        atexit.register(self.close)
        self.start()
        self.home = self.call("NewWindow", type="tab")["handle"]
        self.call("SwitchToWindow", handle=self.home)

    @classmethod
    @contextmanager
    def borrow(cls):
        try:
            browser = cls.idle.pop()
        except IndexError:
            browser = cls()
        browser.call("SwitchToWindow", handle=browser.call("NewWindow", type="tab")["handle"])
        browser.errors()
        try:
            yield browser
        finally:
            browser.call("CloseWindow")
            browser.call("SwitchToWindow", handle=browser.home)
            cls.idle.append(browser)

    def launch(self, command, announcement, **environment):
        """Gives the port that the program says it listens on."""
        log = self.folder / "log"
        environment = os.environ | {"HOME": self.folder, "TMPDIR": self.folder} | environment
        with log.open("w") as out:
            self.process = subprocess.Popen(
                command, stdout=out, stderr=out, env=environment, start_new_session=True
            )
        return int(eventually(lambda: re.search(announcement, log.read_text()), log.read_text)[1])

    def close(self):
        if self.process:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def run(self, script, *arguments):
        return self.call("ExecuteScript", script=script, args=arguments, sandbox=None)

    def evaluate(self, expression):
        """A promise is waited for."""
        return self.run(f"return {expression}")

    def each(self, selector, expression="each.textContent"):
        found = "document.querySelectorAll(arguments[0])"
        return self.run(f"return Array.from({found}, each => {expression})", selector)

    def until(self, expression):
        return eventually(lambda: self.evaluate(expression), lambda: (expression, self.text()))

    def text(self, id="scrollback"):
        return self.evaluate(f"document.getElementById('{id}').innerText")

    def wait_for(self, wanted, id="scrollback", times=1):
        eventually(lambda: self.text(id).count(wanted) >= times, lambda: (wanted, self.text(id)))

    def reshape(self, width, height, touch):
        """Returns once the page has been laid out and drawn at that size."""
        self.resize(width, height, touch)
        now = "[innerWidth, innerHeight, matchMedia('(pointer: coarse)').matches]"
        eventually(lambda: self.evaluate(now) == [width, height, touch], lambda: self.evaluate(now))
        self.settle()

    def settle(self):
        """Lets the page finish scrolling and drawing."""
        self.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def press(self, keys):
        """Sends them to whatever has the focus."""
        strokes = [{"type": type, "value": key} for key in keys for type in ("keyDown", "keyUp")]
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def ask(self, line, wanted):
        """Types the line, and waits for the words to be shown once more than they have been."""
        before = self.text().count(wanted)
        self.press(line + ENTER)
        self.wait_for(wanted, times=before + 1)

    def enter(self, line, wanted):
        """As `ask`, but at one stroke and wherever the focus is."""
        before = self.text().count(wanted)
        self.run(f"{LINE}.value = arguments[0]; {LINE}.form.requestSubmit()", line)
        self.wait_for(wanted, times=before + 1)

    def expect(self, selector, wanted, expression="each.textContent"):
        """Waits until the elements that match are just those."""
        eventually(
            lambda: self.each(selector, expression) == wanted,
            lambda: (wanted, self.each(selector, expression)),
        )

    def click(self, id, words):
        """The first live button or summary in that part of the page to begin with the words."""
        path = f"//*[@id='{id}']/descendant-or-self::*[self::button or self::summary]"
        path += "[self::summary or not(@disabled or ancestor::details[not(@open)])]"
        path += f'[starts-with(., "{words}") or starts-with(@aria-label, "{words}")]'

        def attempt():
            self.settle()
            with suppress(Redrawn):
                for found in self.call("FindElements", using="xpath", value=path):
                    self.call("ElementClick", id=next(iter(found.values())))
                    return True

        eventually(attempt, lambda: (words, self.text(id)))

    def violations(self):
        """What axe-core finds wrong with the page as it stands."""
        if not self.evaluate("'axe' in window"):
            assert AXE.exists(), "axe-core is missing: run `make setup`"
            self.run(AXE.read_text())
        found = self.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    def screenshot(self):
        return base64.b64decode(self.call("TakeScreenshot", full=False))


class Chromium(Browser):
    idle = []
    FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --mute-audio --disable-sync
        --disable-background-networking --disable-component-update --disable-dev-shm-usage"""

    def start(self):
        self.port = self.launch(["chromedriver", "--port=0"], r"fully on port (\d+)")
        self.session = "/session"
        flags = [
            *self.FLAGS.split(),
            *["--no-sandbox"] * (os.geteuid() == 0),
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            f"--user-data-dir={self.folder / 'profile'}",
        ]
        wanted = {
            "acceptInsecureCerts": True,
            "goog:loggingPrefs": {"browser": "ALL"},
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
        }
        opened = self.call("NewSession", capabilities={"alwaysMatch": wanted})
        self.session += f"/{opened['sessionId']}"

    def request(self, method, path, **body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=h.PATIENCE)
        connection.request(
            method, self.session + path, json.dumps(body) if method == "POST" else None
        )
        reply = connection.getresponse()
        value = json.load(reply)["value"]
        connection.close()
        if reply.status != 200:
            raise_for(value)
        return value

    def call(self, command, **body):
        return self.request(*COMMANDS[command].format(**body).split(" "), **body)

    def emulate(self, what, **params):
        self.request("POST", "/goog/cdp/execute", cmd=f"Emulation.{what}", params=params)

    def resize(self, width, height, touch):
        self.emulate("setTouchEmulationEnabled", enabled=touch)
        size = {"width": width, "height": height, "deviceScaleFactor": 1}
        self.emulate("setDeviceMetricsOverride", mobile=touch, **size)

    def errors(self):
        entries = self.request("POST", "/se/log", type="browser")
        return [each["message"] for each in entries if each["level"] in ("SEVERE", "WARNING")]


class Firefox(Browser):
    idle = []
    # Marionette turns off updates and reports. With no name resolved, nothing else can call out.
    PREFERENCES = {
        "marionette.port": 0,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "services.settings.server": "data:,",
        "media.volume_scale": "0.0",
        # Otherwise each lost WebSocket makes the next wait longer, in whichever test it is.
        "network.websocket.delay-failed-reconnects": False,
    }
    RESIZE = """const [width, height, touch] = arguments;
        const [finger, mouse] = [1, 6];
        Services.prefs.setIntPref("ui.primaryPointerCapabilities", touch ? finger : mouse);
        Services.prefs.setIntPref("ui.useOverlayScrollbars", Number(touch));
        for (const limit of ["min", "max"]) {
            gBrowser.selectedBrowser.style.setProperty(`${limit}-width`, `${width}px`);
            gBrowser.selectedBrowser.style.setProperty(`${limit}-height`, `${height}px`);
        }"""
    ERRORS = """const messages = Services.console.getMessageArray();
        Services.console.reset();
        const isPages = each => each instanceof Ci.nsIScriptError && /^http/.test(each.sourceName);
        return messages.filter(each => isPages(each) && !each.flags).map(each => each.message);"""

    def start(self):
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in self.PREFERENCES.items())
        (self.folder / "user.js").write_text("".join(lines))
        port = self.launch(
            ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", self.folder],
            r"Listening on port (\d+)",
            MOZ_HEADLESS_WIDTH="1600",
            MOZ_HEADLESS_HEIGHT="1200",
            MOZ_REMOTE_ALLOW_SYSTEM_ACCESS="1",
            MOZ_REMOTE_SETTINGS_DEVTOOLS="1",
        )
        self.socket = socket.create_connection(("127.0.0.1", port), h.PATIENCE)
        self.replies = self.socket.makefile("rb")
        self.receive()
        self.call("NewSession", acceptInsecureCerts=True)

    def receive(self):
        length = b""
        while (digit := self.replies.read(1)).isdigit():
            length += digit
        return json.loads(self.replies.read(int(length)))

    def request(self, command, **body):
        message = json.dumps([0, 0, command, body]).encode()
        self.socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self.receive()
        if error:
            raise_for(error)
        return result.get("value", result) if isinstance(result, dict) else result

    def call(self, command, **body):
        return self.request(f"WebDriver:{command}", **body)

    def run_outside_the_page(self, script, *arguments):
        self.request("Marionette:SetContext", value="chrome")
        try:
            return self.call("ExecuteScript", script=script, args=arguments)
        finally:
            self.request("Marionette:SetContext", value="content")

    def resize(self, width, height, touch):
        self.run_outside_the_page(self.RESIZE, width, height, touch)

    def errors(self):
        return self.run_outside_the_page(self.ERRORS)


class Case(h.Case):
    """Runs in Chromium, unless a subclass names another kind. No error may reach the console."""

    kind = Chromium

    def serve(self, areas=h.WORLDS / "promenade", **settings):
        self.game = self.server(areas, web_listen="127.0.0.1:0", **settings).start()
        scheme = "https" if "tls_key" in settings else "http"
        self.url = f"{scheme}://127.0.0.1:{self.game.web_port}/"

    def visit(self, url, shape=DESKTOP):
        page = self.enterContext(self.kind.borrow())
        self.addCleanup(self.assert_no_errors, page)
        page.resize(*shape)
        page.call("Navigate", url=url)
        page.reshape(*shape)
        return page

    def assert_no_errors(self, page):
        """But for a lost link, which tests bring about."""
        self.assertEqual([each for each in page.errors() if not re.search("wss?://", each)], [])

    def open(self, shape=DESKTOP, **settings):
        self.serve(**settings)
        page = self.visit(self.url, shape)
        page.wait_for("What is your name?")
        return page

    def play(self, shape=DESKTOP, **settings):
        """The page of Ana, who owns the game."""
        page = self.open(shape, **settings)
        page.enter(f"create Ana {h.PASSWORD}", "Exits:")
        page.enter(self.game.wait_for_log(r"claim \w+")[0], "You are now the owner")
        return page
