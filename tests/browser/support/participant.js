// Somebody who works through any study in a tab, with the mouse, a finger or keys. They go by the
// kinds of control that they see, so they need not know the study's language.

import assert from "node:assert/strict";

import { parseCsv, pause, until } from "./lab.js";

const PATIENCE_MS = 180_000;

/** Runs in the page, and describes what is showing. */
function look() {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const has = (selector) => document.querySelector(selector) !== null;
    const kinds = [".fixation", ".count", ".trial", ".page"];
    return {
        kind: kinds.find(has)?.slice(1) ?? "blank",
        text: document.getElementById("screen").innerText,
        // This tells screens apart, whatever has been answered or moved on them.
        name: all("#screen .words").filter((words) => !words.closest(".counter, .scale > .text")).map((words) => words.textContent).join("|"),
        hasResult: has(".result"),
        hasMain: has(".main:enabled"),
        mustReadOn: has(".arrow"),
        buttons: all(".buttons button").length,
        hasEmptyField: all(".field").some((field) => field.value === ""),
        hasKeys: has(".keys"),
        isLong: has("textarea"),
        unticked: has(".statements input:not(:checked)"),
        needsTick: has("[role=group]") && !has("[role=group] :checked"),
        unmarked: all("[role=radiogroup]").findIndex((group) => !group.querySelector(":checked")),
        needsSlide: has(".slider") && !has(".handle"),
    };
}

export class Participant {
    /** `hand` is "drag", "click", "touch" or "keys". `onScreen` is called once for each new screen. */
    constructor(lab, tab, hand = "drag", onScreen = async () => {}) {
        Object.assign(this, { lab, tab, hand, onScreen });
        this.seen = new Set();
        this.words = "12";
    }

    look() {
        return this.tab.evaluate(look);
    }

    sees(words) {
        return until(`"${words}"`, async () => (await this.look().catch(() => null))?.text.includes(words));
    }

    /** Every row that the browser has stored, in order, as text. */
    async storedRows() {
        const entries = await this.tab.evaluate(() => Object.entries(localStorage));
        const copies = entries.filter(([name]) => name.startsWith("copy:"));
        const first = ([name]) => Number(name.split(":")[4]);
        return copies.sort((one, other) => first(one) - first(other)).map(([, rows]) => rows).join("");
    }

    async events() {
        return parseCsv(await this.storedRows()).map((row) => ({ event: row[3], outcome: row[8], state: row[12], detail: row[13] }));
    }

    async middleOf(selector, share = 0.5) {
        return this.tab.$eval(
            selector,
            (element, share) => {
                element.scrollIntoView({ block: "nearest" });
                const { x, y, width, height } = element.getBoundingClientRect();
                return [x + share * width, y + height / 2];
            },
            share,
        );
    }

    /** Presses Tab until a control has the focus. */
    async tabTo(selector) {
        for (let presses = 0; presses < 40; presses++) {
            if (await this.tab.$eval(selector, (control) => control.contains(document.activeElement))) return;
            await this.tab.keyboard.press("Tab");
        }
        assert.fail(`Tab does not reach ${selector}`);
    }

    async press(selector, share) {
        if (this.hand === "keys") return this.tabTo(selector).then(() => this.tab.keyboard.press("Space"));
        const [x, y] = await this.middleOf(selector, share);
        await (this.hand === "touch" ? this.tab.touchscreen.tap(x, y) : this.tab.mouse.click(x, y));
    }

    async giveId(id) {
        await this.sees("Participant ID");
        // Sooner than this, a space is dropped as an echo of the press that opened the page.
        await pause(550);
        await this.tab.keyboard.type(`${id}\n`);
    }

    /** Presses the button that has these words, once the page has had time to be read. */
    async pressButton(words) {
        await this.sees(words);
        await pause(550);
        const control = await this.tab.$$eval("button", (all, words) => all.find((button) => button.innerText.trim() === words).dataset.control, words);
        await this.press(`[data-control="${control}"]`);
    }

    /** A point high on a peg, where a press lifts its top piece. */
    pointOn(peg) {
        return this.tab.$$eval(
            ".peg",
            (pegs, index) => {
                const { x, y, width } = pegs[index].getBoundingClientRect();
                return [x + width / 2, y + 4];
            },
            "ABCDE".indexOf(peg),
        );
    }

    async move(from, to) {
        const { mouse, touchscreen, keyboard } = this.tab;
        const [start, end] = [await this.pointOn(from), await this.pointOn(to)];
        if (this.hand === "keys") {
            for (const peg of [from, to]) await keyboard.press(`Digit${"ABCDE".indexOf(peg) + 1}`);
        } else if (this.hand === "click") {
            await mouse.click(...start);
            await mouse.click(...end);
        } else if (this.hand === "touch") {
            await touchscreen.touchStart(...start);
            await touchscreen.touchMove(...end);
            await touchscreen.touchEnd();
        } else {
            await mouse.move(...start);
            await mouse.down();
            await mouse.move(...end, { steps: 3 });
            await mouse.up();
        }
    }

    /** Makes the next move of a shortest solution, from the board that `events` lead to. */
    async playOn(events) {
        const began = events.findLastIndex(({ event }) => event === "trial_start");
        const running = events.slice(began);
        const last = (name) => running.findLastIndex(({ event }) => event === name);
        if (began < 0 || last("trial_end") > last("trial_resume")) return;
        const { start, goal, rules, settings } = JSON.parse(events[began].detail);
        const state = running.findLast(({ event }) => event === "attempt")?.state ?? start;
        const size = rules?.hanoi ? ["--pegs", String(rules.hanoi)] : [];
        const [, from, to] = this.lab.hanoi("solve", state, goal, ...size).split(/\s/);
        if (settings.mode === "demo") return this.hand === "keys" ? this.tab.keyboard.press("Space") : this.press(".peg");
        // A press that was dropped as an echo can leave a piece in the hand.
        if (last("pickup") > last("attempt")) return this.tab.keyboard.press(`Digit${"ABCDE".indexOf(to) + 1}`);
        // On a plate, a press aims at the nearest piece, so these are played by keys.
        const hand = this.hand;
        if (settings.appearance?.skin === "plates") this.hand = "keys";
        await this.move(from, to).finally(() => (this.hand = hand));
    }

    async answer(screen) {
        const byKeys = this.hand === "keys";
        if (screen.hasEmptyField && screen.hasKeys && this.hand === "touch") {
            // Sooner than this, a press can be dropped as an echo of the last one.
            await pause(550);
            await this.press(".keys button:nth-child(3)");
            if (screen.text.includes("old")) await this.press(".keys button:nth-child(4)");
        } else if (screen.hasEmptyField) {
            await this.tab.keyboard.type(screen.hasKeys ? (screen.text.includes("old") ? "34" : "3") : this.words);
        } else if (screen.unticked) {
            await this.press(".statements input:not(:checked)");
        } else if (screen.needsTick) {
            await (byKeys ? this.tab.keyboard.press("Digit2") : this.press("[role=group] label:nth-child(2)"));
        } else if (screen.unmarked >= 0) {
            const group = (await this.tab.$$("[role=radiogroup]"))[screen.unmarked];
            const control = await group.$eval("input", (input) => input.dataset.control);
            await this.press(`[data-control="${control}"]`);
        } else if (screen.needsSlide) {
            await (byKeys ? this.tab.keyboard.press("ArrowRight") : this.press(".track", 0.75));
        } else {
            return false;
        }
        return true;
    }

    /** Returns the screen that is showing and the events so far. A new screen is first given to `onScreen`. */
    async observe() {
        const screen = await this.look();
        const name = `${screen.kind} ${screen.name} ${screen.kind === "trial" ? (await this.events()).filter(({ event }) => event === "trial_start").length : ""}`;
        if (!this.seen.has(name)) {
            this.seen.add(name);
            await this.onScreen(screen, this);
        }
        return { screen, events: await this.events() };
    }

    /** Does one thing on the screen that was observed. */
    async act({ screen, events }) {
        const lastEvent = events.at(-1)?.event;
        if (lastEvent === "session_end") return;
        if (screen.kind === "trial" && !screen.hasResult) {
            await this.playOn(events);
        } else if (!(await this.answer(screen))) {
            const isAskedAgain = lastEvent === "trial_end" && screen.buttons === 2 && screen.kind === "page";
            if (screen.mustReadOn) await this.press(".arrow");
            else if (isAskedAgain) await this.press(".buttons button:last-child");
            else if (screen.isLong) await this.press(".buttons button");
            else if (screen.hasMain && this.hand === "keys") await this.tab.keyboard.press("Enter");
            else if (screen.hasMain) await this.press(".main:enabled");
        }
    }

    /** Whether the session has ended, and the page has nothing left to send. */
    async hasFinished({ events }) {
        if (events.at(-1)?.event !== "session_end") return false;
        return this.tab.evaluate(() => !Object.keys(localStorage).some((name) => name.startsWith("hanoi:tab:")));
    }

    /**
     * Works until `isThere` accepts what is observed, or else to the last page. One observation decides
     * both whether to stop and what to do, so a screen that comes late is never worked on by mistake.
     */
    async work(isThere = (observed) => this.hasFinished(observed)) {
        let failure = "";
        for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await pause(80)) {
            try {
                const observed = await this.observe();
                if (await isThere(observed)) return;
                await this.act(observed);
            } catch (error) {
                if (error instanceof assert.AssertionError) throw error;
                // A step fails if its screen goes away by itself, and the next step sees the new one.
                failure = error.stack;
            }
        }
        assert.fail(`stuck at: ${(await this.look()).text}\n${failure}\n${this.lab.said}`);
    }

    /** Checks that the server has exactly the rows that the browser stored, and that they verify. */
    async assertAllArrived() {
        const stored = parseCsv(await this.storedRows());
        const received = this.lab.table("events").map(Object.values);
        // The browser's first row lacks what the participant must not know, such as their group.
        assert.deepEqual(received.slice(1), stored.slice(1));
        assert.equal(this.lab.table("summary")[0].status, "completed");
        this.lab.hanoi("verify", "data");
        assert.deepEqual(this.tab.faults, []);
    }

    workUntil(event, count = 1) {
        return this.work(({ events }) => events.filter((row) => row.event === event).length >= count);
    }
}
