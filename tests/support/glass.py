"""A touch screen with several fingers, which Playwright's own does not have."""

import time
from contextlib import contextmanager

LONGEST_TAP_SECONDS = 0.3
"""On a busy machine too, or the page would take the finger for one that rests."""
PAUSE_MS = 750
"""After this, another tap on a toggle is no longer part of a double tap."""


class Glass:
    def __init__(self, page):
        self._browser = page.context.new_cdp_session(page)
        self._page, self._fingers = page, {}

    def _send(self, kind, fingers, at=None):
        points = [{"id": name, "x": x, "y": y} for name, (x, y) in fingers.items()]
        event = {"type": kind, "touchPoints": points, "timestamp": at or time.time()}
        self._browser.send("Input.dispatchTouchEvent", event)

    def press(self, spot):
        finger = min({0, 1, 2} - self._fingers.keys())
        self._fingers[finger] = spot
        self._send("touchStart", self._fingers)
        return finger

    def slide(self, goals, steps=4):
        starts = dict(self._fingers)
        for step in range(1, steps + 1):
            for finger, goal in goals.items():
                way = zip(starts[finger], goal, strict=True)
                self._fingers[finger] = tuple(a + (b - a) * step / steps for a, b in way)
            self._send("touchMove", self._fingers)
        # The page hears of moves only with its next frame.
        self._page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def lift(self, finger, at=None):
        self._send("touchEnd", {finger: self._fingers.pop(finger)}, at)

    def tap(self, spot, slide=(0, 0)):
        latest, finger = time.time() + LONGEST_TAP_SECONDS, self.press(spot)
        if any(slide):
            self.slide({finger: (spot[0] + slide[0], spot[1] + slide[1])}, steps=2)
        self.lift(finger, min(latest, time.time()))

    def drum(self, spot, taps=2):
        """The taps bear the times of a quick finger, however busy the machine is."""
        began = time.time()
        for tap in range(taps):
            self._send("touchStart", {0: spot}, began + tap * 0.002)
            self._send("touchEnd", {0: spot}, began + tap * 0.002 + 0.001)

    @contextmanager
    def thumb_on(self, spot):
        thumb = self.press(spot)
        yield
        self.lift(thumb)
