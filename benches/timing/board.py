"""A minimal dragged board in PsychoPy. It writes the wall time of each press and release to stamps.txt.

The times are taken in the window's own event handlers, which is as early as PsychoPy can know of them.
"""

import time
from typing import Any

from psychopy import event, visual


def main() -> None:
    window = visual.Window((1920, 1080), fullscr=True, units="pix", color="white", checkTiming=False)
    mouse = event.Mouse(win=window)
    pegs = [visual.Rect(window, width=20, height=500, pos=(x, -50), fillColor="grey") for x in (-640, 0, 640)]
    disks = [
        visual.Rect(window, width=580 - 48 * level, height=45, pos=(-640, -280 + 48 * level), fillColor="blue")
        for level in range(10)
    ]
    disks[-1].fillColor = "#E69F00"
    with open("stamps.txt", "w", buffering=1) as stamps:

        def stamp(*_: Any) -> None:
            print(time.time(), file=stamps)

        window.winHandle.push_handlers(on_mouse_press=stamp, on_mouse_release=stamp)
        while True:
            if mouse.getPressed()[0]:
                disks[-1].pos = mouse.getPos()
            for shape in pegs + disks:
                shape.draw()
            window.flip()


if __name__ == "__main__":
    main()
