"""A minimal dragged board in PsychoPy. It writes the wall time of each press and release to stamps.txt.

With --iohub the times are those of ioHub, PsychoPy's process for input. Without, they are taken in the
window's own event handlers, which is as early as the script itself can know of them.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

from psychopy import core, event, visual

# A function that returns the wall times of the presses and releases since its last call.
Poll = Callable[[], list[float]]


def listen_in_window(window: Any) -> Poll:
    times: list[float] = []

    def stamp(*_: Any) -> None:
        times.append(time.time())

    def poll() -> list[float]:
        new = times.copy()
        times.clear()
        return new

    window.winHandle.push_handlers(on_mouse_press=stamp, on_mouse_release=stamp)
    return poll


def listen_in_iohub(window: Any) -> Poll:
    from psychopy.iohub import launchHubServer
    from psychopy.iohub.constants import EventConstants

    hub = launchHubServer(window=window)
    buttons = (EventConstants.MOUSE_BUTTON_PRESS, EventConstants.MOUSE_BUTTON_RELEASE)
    # ioHub's times are on PsychoPy's clock, so this finds that clock's zero on the wall clock. A delay
    # between reading the two clocks can only lower the estimate, so the highest estimate is the best.
    wall_origin = max(time.time() - core.getTime() for _ in range(20))

    def poll() -> list[float]:
        return [wall_origin + seen.time for seen in hub.devices.mouse.getEvents() if seen.type in buttons]

    return poll


def main() -> None:
    window = visual.Window((1920, 1080), fullscr=True, units="pix", color="white", checkTiming=False)
    mouse = event.Mouse(win=window)
    pegs = [visual.Rect(window, width=20, height=500, pos=(x, -50), fillColor="grey") for x in (-640, 0, 640)]
    disks = [
        visual.Rect(window, width=580 - 48 * level, height=45, pos=(-640, -280 + 48 * level), fillColor="blue")
        for level in range(10)
    ]
    disks[-1].fillColor = "#E69F00"
    poll = listen_in_iohub(window) if "--iohub" in sys.argv else listen_in_window(window)
    with open("stamps.txt", "w", buffering=1) as stamps:
        while True:
            if mouse.getPressed()[0]:
                disks[-1].pos = mouse.getPos()
            for shape in pegs + disks:
                shape.draw()
            window.flip()
            for seconds in poll():
                print(seconds, file=stamps)


if __name__ == "__main__":
    main()
