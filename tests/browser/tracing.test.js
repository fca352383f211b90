// Tests `record_pointer` against a known path, and against where the browser has put things.

import assert from "node:assert/strict";
import test from "node:test";

import { DEVICES, launch, openTab } from "./support/browsers.js";
import { Lab, pause } from "./support/lab.js";
import { Participant } from "./support/participant.js";

const TRACED = "block = { instructions = '', record_pointer = true, trials.disks = 2 }";

// A leg is a number of steps, and one step's x and y. The drag's slanting steps are each 5 pixels
// long, so it is 100 + 50 + 25 + 65 = 240 long. It rises 60 above its ends, and turns twice.
const THINKING = [[60, -1, -1], [60, -1, 0]];
const DRAG = [[20, 4, -3], [10, -3, 4], [5, 3, 4], [65, 1, 0]];

function placesOf(legs, [x, y]) {
    return legs.flatMap(([steps, right, down]) => Array.from({ length: steps }, () => [(x += right), (y += down)]));
}

async function begin(t, name, device) {
    const lab = new Lab(t, TRACED);
    const tab = await openTab(await launch(t, name), `${await lab.serve()}?id=P1`, device);
    const participant = new Participant(lab, tab, "keys");
    await participant.workUntil("trial_start");
    await pause(600);
    return { lab, tab, participant };
}

/** Checks that nearly all of a path is in pointer.csv, in order, and that the drag is measured rightly. */
function assertRecorded(lab, path, scale) {
    const rows = lab.table("pointer");
    let next = 0;
    const found = path.filter(([x, y]) => {
        const index = rows.findIndex((row, index) => index >= next && Number(row.x) === x * scale && Number(row.y) === y * scale);
        if (index >= 0) next = index + 1;
        return index >= 0;
    });
    assert.ok(found.length >= 0.99 * path.length, `${found.length} of ${path.length}`);
    const [move] = lab.table("moves");
    assert.deepEqual([move.path_length_px, move.path_deviation_px, move.direction_changes].map(Number), [240 * scale, 60 * scale, 2]);
    const pressed = rows.filter((row) => row.pressed === "1");
    assert.equal(pressed[0].time_ms, move.pickup_ms);
    assert.equal(rows[rows.indexOf(pressed.at(-1)) + 1].time_ms, move.drop_ms);
}

for (const name of ["chromium", "firefox"]) {
    test(`a mouse's known path comes back from ${name}`, async (t) => {
        const { lab, tab, participant } = await begin(t, name, DEVICES.laptop);
        const thinking = placesOf(THINKING, [520, 360]);
        const drag = placesOf(DRAG, thinking.at(-1));
        // Chromium is sent many places at once, so that it joins them into one event for each frame.
        const walk = async (places) => {
            if (name === "firefox") for (const place of places) await tab.mouse.move(...place);
            else await Promise.all(places.map((place) => tab.mouse.move(...place)));
        };
        await walk(thinking);
        await tab.mouse.down();
        await walk(drag);
        await tab.mouse.up();
        await participant.work();
        await participant.assertAllArrived();
        assertRecorded(lab, [...thinking, ...drag], 1);
    });
}

test("a finger's path and the regions are in the phone's own pixels", async (t) => {
    const { lab, tab, participant } = await begin(t, "chromium", DEVICES.phone);
    const boundsOf = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x, y, width, height].map((length) => length * devicePixelRatio);
    };
    const drawn = {
        goal: await tab.$eval(".goals .framed", boundsOf),
        disk_1: await tab.$eval('#stage [fill="#e69f00" i]', boundsOf),
    };
    const start = [60, 300];
    const drag = placesOf(DRAG, start);
    await tab.touchscreen.touchStart(...start);
    for (const place of drag) await tab.touchscreen.touchMove(...place);
    await tab.touchscreen.touchEnd();
    await participant.work();
    await participant.assertAllArrived();
    assertRecorded(lab, [start, ...drag], 2);
    for (const [name, bounds] of Object.entries(drawn)) {
        const row = lab.table("regions").find((row) => row.region === name);
        assert.equal(Number(row.from_ms), 0);
        const errors = [row.x, row.y, row.width, row.height].map((length, index) => Math.abs(length - bounds[index]));
        assert.ok(Math.max(...errors) <= 3, `${name} is drawn at ${bounds}, and logged as ${JSON.stringify(row)}`);
    }
});
