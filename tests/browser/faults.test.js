// Things go wrong at seeded moments, and no row is lost or doubled.

import assert from "node:assert/strict";
import test from "node:test";

import { launch, openTab } from "./support/browsers.js";
import { Lab, SHORT, seeded, until } from "./support/lab.js";
import { Network } from "./support/network.js";
import { Participant } from "./support/participant.js";

const LONGER = SHORT.replace("{ disks = 3 }", "{ disks = 4 }, { disks = 4 }");

for (const seed of [1, 2, 3]) {
    test(`kills, outages, lost replies, reloads and second tabs lose no row, with seed ${seed}`, async (t) => {
        const lab = new Lab(t, LONGER);
        const network = new Network();
        const link = `${await network.leadTo(t, await lab.serve())}?id=P1`;
        const browser = await launch(t);
        const participant = new Participant(lab, await openTab(browser, link));
        const draw = seeded(seed);
        const attempts = async () => (await participant.events()).filter(({ event }) => event === "attempt").length;
        const makeMoves = async (count) => participant.workUntil("attempt", (await attempts()) + count);
        const playThrough = async (state) => {
            network.state = state;
            await makeMoves(2);
            network.state = "whole";
        };

        const mishaps = [
            async () => {
                await lab.kill();
                await makeMoves(2);
                await lab.serve();
            },
            () => playThrough("down"),
            async () => {
                network.state = "deaf";
                await makeMoves(2);
                await until("a lost reply", () => network.lostReplies > 0);
                network.state = "whole";
            },
            () => participant.tab.reload(),
            // The tab is closed while it has rows that the server lacks.
            async () => {
                network.state = "down";
                await makeMoves(2);
                await participant.tab.close();
                network.state = "whole";
                participant.tab = await openTab(browser, link);
            },
            async () => {
                const first = new Participant(lab, participant.tab);
                participant.tab = await openTab(browser, link);
                await makeMoves(1);
                await first.tab.bringToFront();
                await first.sees("another tab");
                await first.tab.keyboard.type("12");
                await participant.tab.bringToFront();
            },
        ];
        while (mishaps.length > 0) {
            await makeMoves(1 + Math.floor(3 * draw()));
            await mishaps.splice(Math.floor(mishaps.length * draw()), 1)[0]();
        }
        await participant.work();
        await participant.sees("AB12");

        await participant.assertAllArrived();
        // Each move was the best one, so a lost or a doubled move would show here too.
        const trials = lab.table("trials");
        assert.deepEqual(trials.map(({ moves }) => moves), ["3", "15", "15", "3"]);
        assert.equal(lab.table("events").filter(({ event }) => event === "resume").length, 3);
    });
}

test("the completion code waits until the server has the last row", async (t) => {
    const lab = new Lab(t, SHORT);
    const participant = new Participant(lab, await openTab(await launch(t), `${await lab.serve()}?id=P1`));
    await participant.workUntil("trial_end");
    await lab.kill();
    await participant.workUntil("session_end");
    await participant.sees("cannot be reached");
    assert.doesNotMatch(await participant.tab.content(), /AB12/);
    await lab.serve();
    await participant.sees("AB12");
    await participant.assertAllArrived();
});
