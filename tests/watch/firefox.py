"""A stock Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import itertools
import json
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE = 120
KEYS = {"Enter": "\ue006", "ArrowRight": "\ue014", "Home": "\ue011", "End": "\ue010"}
# With no names to look up, Firefox's own services cannot call out.
PREFERENCES = 'user_pref("network.dns.disabled", true);\n'


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, itertools.count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        while (reply := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def resize(self, screen):
        self.call("browsingContext.setViewport", context=self._context, viewport=screen)

    def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        target = {"context": self._context}
        reply = self.call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, expression):
        give_up = time.monotonic() + PATIENCE
        while not self.evaluate(f"Boolean({expression})"):
            assert time.monotonic() < give_up, expression
            time.sleep(0.05)

    def press(self, *keys):
        strokes = [{"type": t, "value": KEYS.get(k, k)} for k in keys for t in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self.call("input.performActions", context=self._context, actions=[keyboard])


@contextmanager
def firefox(program, profile):
    (profile / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port", "0"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        told, give_up = profile / "WebDriverBiDiServer.json", time.monotonic() + PATIENCE
        while not (told.exists() and told.read_text()):
            assert process.poll() is None, "Firefox has stopped"
            assert time.monotonic() < give_up, "Firefox does not listen"
            time.sleep(0.1)
        url = f"ws://127.0.0.1:{json.loads(told.read_text())['ws_port']}/session"
        with connect(url, proxy=None, max_size=None, open_timeout=PATIENCE) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()
