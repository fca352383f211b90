// Checks a page with axe-core, and for anything that sticks out at its sides.

import fs from "node:fs";
import { createRequire } from "node:module";

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Returns a line for each fault of the screen that is showing. */
export async function faultsOfScreen(tab) {
    if (await tab.evaluate(() => !window.axe)) await tab.evaluate(AXE);
    return tab.evaluate(async () => {
        const boxes = [...document.querySelectorAll("#screen :is(button, input, textarea, .words)")];
        const isOutside = ({ left, right }) => left < -1 || right > innerWidth + 1;
        const outside = boxes.filter((box) => isOutside(box.getBoundingClientRect()));
        const { violations } = await window.axe.run(document, { preload: false });
        return [
            ...outside.map((box) => `outside the window: ${box.outerHTML}`),
            ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ];
    });
}
