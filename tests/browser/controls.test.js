// What only a real browser has: a screen reader's tree, input methods, tabs and other sites.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import test from "node:test";

import { faultsOfScreen } from "./support/accessibility.js";
import { launch, openTab } from "./support/browsers.js";
import { Lab, SHORT, pause, until } from "./support/lab.js";
import { Participant } from "./support/participant.js";
import { startSound } from "./support/sound.js";

async function begin(t, sessionFile, hand) {
    const lab = new Lab(t, sessionFile);
    const browser = await launch(t);
    const tab = await openTab(browser, `${await lab.serve()}?id=P1`);
    return { lab, browser, tab, participant: new Participant(lab, tab, hand) };
}

test("the board is played through the tree that a screen reader uses", async (t) => {
    const { lab, tab, participant } = await begin(t, "block = { instructions = '', trials.disks = 2 }");
    await participant.workUntil("trial_start");
    await pause(600);
    const activate = async (name, news) => {
        const peg = await tab.waitForSelector(`::-p-aria([name="${name}"][role="button"])`, { timeout: 10_000 });
        await peg.evaluate((button) => button.click());
        await until(news, () => tab.$eval("[aria-live]", (live, news) => live.textContent.includes(news), news));
        await pause(550);
    };
    await activate("A, from the bottom up: 2, 1.", "In your hand: 1.");
    await activate("C: empty.", "C, from the bottom up: 1.");
    await activate("A, from the bottom up: 2.", "In your hand: 2.");
    await activate("C, from the bottom up: 1.", "smaller");
    await participant.work();
    const moves = lab.table("moves").map((move) => `${move.from_peg}${move.to_peg} ${move.outcome}`);
    assert.deepEqual(moves, ["AC legal", "AC violation", "AB legal", "CB legal"]);
});

test("an input method's Enter ends its word and not the question, and markup stays text", async (t) => {
    const { lab, tab, participant } = await begin(t, `field = { name = "town", prompt = "Where?" }\n${SHORT}`);
    await participant.pressButton("Start");
    await participant.sees("Where?");
    await pause(600);
    const devtools = await tab.createCDPSession();
    for (const text of ["b", "bei", "beijing"]) {
        await devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    }
    await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
    await devtools.send("Input.insertText", { text: "北京" });
    await tab.keyboard.type('<b>"');
    await participant.work();
    assert.equal(lab.table("summary")[0].town, '北京<b>"');
});

test("a hidden tab has no board, and the time is recorded", async (t) => {
    const { lab, browser, tab, participant } = await begin(t, SHORT);
    await participant.workUntil("attempt");
    const other = await browser.newPage();
    await other.bringToFront();
    await until("the board to go", () => tab.evaluate(() => document.hidden && !document.querySelector("svg")));
    await pause(1000);
    await tab.bringToFront();
    await participant.sees("Paused");
    assert.deepEqual(await faultsOfScreen(tab), []);
    await participant.work();
    await participant.assertAllArrived();
    const [first, ...later] = lab.table("trials").map((trial) => Number(trial.hidden_ms));
    assert.ok(first >= 1000, String(first));
    assert.deepEqual(later, [0, 0]);
});

test("a drag that is cut short by a pause is logged as a drag", async (t) => {
    const { lab, tab, participant } = await begin(t, "block = { instructions = '', trials.disks = 2 }");
    await participant.workUntil("trial_start");
    await pause(600);
    await tab.mouse.move(300, 300);
    await tab.mouse.down();
    await tab.mouse.move(600, 300, { steps: 5 });
    await tab.keyboard.press("Escape");
    await tab.mouse.up();
    await pause(600);
    await participant.pressButton("Go on");
    await participant.work();
    const [move] = lab.table("moves");
    assert.deepEqual([move.reason, move.input], ["interrupted", "drag"]);
});

test("a tab that is being closed logs nothing after it has been hidden", async (t) => {
    const { tab, participant } = await begin(t, SHORT);
    await participant.workUntil("attempt");
    // Chromium sends `blur` after `pagehide` to a tab that it closes.
    await tab.evaluate(() => ["pagehide", "blur"].forEach((type) => dispatchEvent(new Event(type))));
    const events = (await participant.events()).map(({ event }) => event);
    assert.deepEqual(events.slice(events.indexOf("pause")), ["pause", "hidden"]);
    await tab.reload();
    await participant.work();
    await participant.assertAllArrived();
});

test("the ID that was typed by somebody who declines is not passed on to the next person", async (t) => {
    const { lab, tab, participant } = await begin(t, `consent = "May we?"\n${SHORT}`);
    await tab.goto(`${lab.link}?site=4`);
    await participant.giveId("Cara");
    await participant.sees("May we?");
    await tab.reload();
    await participant.pressButton("I do not agree");
    await participant.pressButton("Back");
    await participant.sees("Participant ID");
    assert.equal(tab.url(), `${lab.link}?site=4`);

    await tab.goto(`${lab.link}?id=P2`);
    await participant.pressButton("I do not agree");
    await participant.pressButton("Back");
    await participant.sees("May we?");
    assert.equal(tab.url(), `${lab.link}?id=P2`);
});

test("declining stores nothing, and each ending leads to its own address", async (t) => {
    const visits = [];
    const site = http.createServer((request, response) => {
        if (request.url !== "/favicon.ico") visits.push([request.url, request.headers.referer]);
        response.end("Welcome back");
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    t.after(() => site.close().closeAllConnections());
    const address = `http://127.0.0.1:${site.address().port}`;
    const addresses = `[online]\ncompleted_url = "${address}/done?who={participant}"\ndeclined_url = "${address}/declined"`;
    const { lab, browser, tab, participant } = await begin(t, `consent = "May we?"\n${SHORT.replace("[online]", addresses)}`);

    await participant.pressButton("I do not agree");
    await participant.sees("Return to the study's site");
    assert.deepEqual(await faultsOfScreen(tab), []);
    assert.deepEqual([lab.sessions(), await browser.cookies(), await tab.evaluate(() => Object.keys(localStorage))], [[], [], []]);
    await participant.pressButton("Return to the study's site");
    await until("the first return", () => visits.length === 1);

    await tab.goto(`${lab.link}?id=P1`);
    await participant.work();
    await participant.pressButton("Return to the study's site");
    await until("the second return", () => visits.length === 2);
    assert.deepEqual(visits, [["/declined", undefined], ["/done?who=P1", undefined]]);
});

test("a probe's tone begins when the output says that it plays", async (t) => {
    const lab = new Lab(t, "block = { instructions = 'Listen.', probe = { every_s = 0.6, window_ms = 300 }, trials.disks = 2 }");
    const { env } = await startSound(t, lab);
    const browser = await launch(t, "chromium", { env });
    const participant = new Participant(lab, await openTab(browser, `${await lab.serve()}?id=P1`));
    await participant.workUntil("trial_start");
    await until("a probe", async () => (await participant.events()).some(({ event }) => event === "probe_miss"));
    await participant.work();
    const [probe] = lab.table("probes");
    const request = lab.table("events").find(({ event }) => event === "sound");
    assert.equal(probe.onset_source, "sound_output");
    assert.ok(probe.onset_ms - request.time_ms >= 30, `${probe.onset_ms} after ${request.time_ms}`);
    assert.equal(lab.table("trials")[0].onset_source, "browser");
});

test("in Firefox, whose sound clock steps, tones are as far apart in the data as they were played", async (t) => {
    const lab = new Lab(t, "block = { instructions = 'Listen.', probe = { every_s = [0.5, 0.7], window_ms = 300 }, trials.disks = 2 }");
    const { env } = await startSound(t, lab);
    const browser = await launch(t, "firefox", { env });
    const tab = await openTab(browser, `${await lab.serve()}?id=P1`);
    await tab.evaluate(() => {
        const { start } = AudioBufferSourceNode.prototype;
        window.starts = [];
        AudioBufferSourceNode.prototype.start = function (seconds) {
            window.starts.push(1000 * seconds);
            start.call(this, seconds);
        };
    });
    const participant = new Participant(lab, tab);
    await participant.workUntil("trial_start");
    await pause(12_000);
    await participant.work();
    const starts = await tab.evaluate(() => window.starts);
    const lags = lab.table("probes").map((probe, index) => probe.onset_ms - starts[index]);
    const changes = lags.slice(1).map((lag, index) => Math.abs(lag - lags[index])).sort((a, b) => a - b);
    // The median is about 3 ms if the clock is read between its steps.
    assert.ok(changes.length >= 10 && changes[changes.length >> 1] < 1.5, String(changes));
});

for (const name of ["chromium", "firefox"]) {
    test(`a tone that a frozen output does not play has no onset in ${name}, and the session pauses`, async (t) => {
        const lab = new Lab(t, "block = { instructions = 'Listen.', probe = { every_s = 3, window_ms = 300 }, trials.disks = 2 }");
        const { server, env } = await startSound(t, lab);
        const participant = new Participant(lab, await openTab(await launch(t, name, { env }), `${await lab.serve()}?id=P1`));
        const names = async () => (await participant.events()).map(({ event }) => event);
        await participant.workUntil("trial_start");
        await until("a missed tone", async () => (await names()).includes("probe_miss"));
        server.kill("SIGSTOP");
        await until("a pause", async () => (await names()).includes("pause"));
        assert.deepEqual((await names()).slice(-5), ["probe_miss", "sound", "fault", "probe", "pause"]);
        server.kill("SIGCONT");
    });
}
