// Real browsers play a study that has every kind of screen.

import assert from "node:assert/strict";
import test from "node:test";

import { faultsOfScreen } from "./support/accessibility.js";
import { DEVICES, launch, openTab } from "./support/browsers.js";
import { EVERYTHING, Lab } from "./support/lab.js";
import { Participant } from "./support/participant.js";
import { startSound } from "./support/sound.js";

const RUNS = [
    { browser: "chromium", device: "laptop", language: "en", hand: "drag", summary: ["Chrome", "computer"] },
    { browser: "chromium", device: "phone", language: "ar", hand: "touch", summary: ["Chrome", "phone"] },
    { browser: "chromium", device: "tablet", language: "zh", hand: "keys", summary: ["Chrome", "tablet"] },
    { browser: "firefox", device: "laptop", language: "de", hand: "click", summary: ["Firefox", "computer"] },
];

for (const { browser, device, language, hand, summary } of RUNS) {
    test(`${browser} plays every kind of screen by ${hand}, on a ${device} in ${language}`, async (t) => {
        const lab = new Lab(t, `language = "${language}"\n${EVERYTHING}`);
        const { env } = await startSound(t, lab);
        const tab = await openTab(await launch(t, browser, { env }), `${await lab.serve()}?STUDY_ID=s%201`, DEVICES[device]);
        const kinds = new Set();
        const faults = new Set();
        const participant = new Participant(lab, tab, hand, async ({ kind }) => {
            kinds.add(kind);
            if (browser === "chromium") (await faultsOfScreen(tab)).forEach((fault) => faults.add(fault));
        });
        await participant.work();
        await participant.sees("AB12");
        await participant.observe();

        assert.deepEqual([...faults], []);
        assert.ok(["page", "trial", "count"].every((kind) => kinds.has(kind)), [...kinds].join());
        await participant.assertAllArrived();
        const [row] = lab.table("summary");
        assert.deepEqual([row.delivery, row.browser.split(" ")[0], row.device], ["serve", ...summary]);
        assert.deepEqual([row.participant_id, row.age, row.link_STUDY_ID], ["12", "34", "s 1"]);
        assert.ok(Number(row.clock_step_ms) < 0.1, "the page is not isolated, so its clock is coarse");
        assert.deepEqual(new Set(lab.table("trials").map(({ outcome }) => outcome)), new Set(["solved", "answered"]));
        const moves = lab.table("moves");
        assert.ok(moves.some(({ input }) => input === { touch: "drag", keys: "keys" }[hand] || input === hand));
        assert.deepEqual(new Set(moves.map(({ drop_stamp }) => drop_stamp).filter(Boolean)), new Set(["browser"]));
    });
}

test("the demo steps through the solution, and stores nothing", async (t) => {
    const lab = new Lab(t, "");
    const tab = await openTab(await launch(t), `${await lab.serve([])}?demo=2`);
    const visitor = new Participant(lab, tab, "keys");
    await visitor.sees("0 of 3");
    assert.deepEqual(await faultsOfScreen(tab), []);
    for (let move = 1; move <= 3; move++) {
        await tab.keyboard.press("ArrowRight");
        await visitor.sees(`${move} of 3`);
    }
    assert.deepEqual(lab.sessions(), []);
    assert.deepEqual(await tab.evaluate(() => Object.keys(localStorage)), []);
});
