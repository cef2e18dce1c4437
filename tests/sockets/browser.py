"""Chromium, driven through ChromeDriver's WebDriver protocol."""

import base64
import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import harness as h

ENTER, TAB, UP = "\ue007", "\ue004", "\ue013"
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --mute-audio""".split()


class Redrawn(Exception):
    """The page replaced an element after it was found, and nothing was done to it."""


def eventually(condition, explain=str):
    deadline = time.monotonic() + h.PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)
    return result


class Browser:
    def __init__(self, folder):
        self.folder = folder
        self.session = ""
        log = folder / "driver.log"
        with log.open("w") as out:
            self.driver = subprocess.Popen(
                ["chromedriver", "--port=0"], stdout=out, stderr=out, start_new_session=True
            )
        started = eventually(lambda: re.search(r"fully on port (\d+)", log.read_text()))
        self.port = int(started[1])

    def open(self, url, width, height, phone=False):
        flags = [*FLAGS, f"--user-data-dir={self.folder / 'profile'}"]
        size = {"width": width, "height": height, "pixelRatio": 1, "touch": phone, "mobile": phone}
        wanted = {
            "acceptInsecureCerts": True,
            "goog:loggingPrefs": {"browser": "ALL"},
            "goog:chromeOptions": {
                "binary": shutil.which("chromium"),
                "args": flags + ["--no-sandbox"] * (os.geteuid() == 0),
                "mobileEmulation": {"deviceMetrics": size},
            },
        }
        opened = self.call("/session", capabilities={"alwaysMatch": wanted})
        self.session = f"/session/{opened['sessionId']}"
        self.call("/url", url=url)

    def call(self, path, method="POST", **body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=h.PATIENCE)
        connection.request(
            method, self.session + path, json.dumps(body) if method == "POST" else None
        )
        reply = connection.getresponse()
        value = json.load(reply)["value"]
        connection.close()
        if reply.status != 200 and value["error"] == "stale element reference":
            raise Redrawn
        assert reply.status == 200, value
        return value

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def text(self, id="scrollback"):
        return self.evaluate(f"document.getElementById('{id}').innerText")

    def wait_for(self, wanted, id="scrollback"):
        eventually(lambda: wanted in self.text(id), lambda: (wanted, self.text(id)))

    def press(self, keys):
        """Sends them to whatever has the focus."""
        strokes = [{"type": type, "value": key} for key in keys for type in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def ask(self, line, wanted):
        self.press(line + ENTER)
        self.wait_for(wanted)

    def click(self, id, words):
        """The first button or summary in that part of the page to begin with the words."""
        path = f"//*[@id='{id}']/descendant-or-self::*[self::button or self::summary]"
        shown = "[self::summary or not(ancestor::details[not(@open)])]"
        path += f"{shown}[starts-with(., '{words}')]"

        def attempt():
            with suppress(Redrawn):
                for found in self.call("/elements", using="xpath", value=path):
                    self.call(f"/element/{next(iter(found.values()))}/click")
                    return True

        eventually(attempt, lambda: path)

    def errors(self):
        entries = self.call("/se/log", type="browser")
        return [each["message"] for each in entries if each["level"] in ("SEVERE", "WARNING")]

    def screenshot(self):
        return base64.b64decode(self.call("/screenshot", "GET"))

    def close(self):
        try:
            if self.session:
                self.call("", "DELETE")
        finally:
            os.killpg(self.driver.pid, signal.SIGKILL)
            self.driver.wait()
