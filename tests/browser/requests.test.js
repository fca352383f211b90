// Requests that no page would send get a refusal, and change nothing.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import test from "node:test";

import { launch, openTab } from "./support/browsers.js";
import { Lab, SHORT, until } from "./support/lab.js";
import { Participant } from "./support/participant.js";

const STRANGER = "0".repeat(32);

/** Sends a request whose path is not tidied, and returns its status and text. */
async function send(lab, path, body, headers = { "Content-Type": "application/json" }) {
    const request = http.request(lab.link, { path, method: body === undefined ? "GET" : "POST", headers, agent: false });
    request.end(typeof body === "object" ? JSON.stringify(body) : body);
    const [response] = await once(request, "response");
    return [response.statusCode, Buffer.concat(await response.toArray()).toString()];
}

test("tampered, oversize and misaddressed requests change nothing", async (t) => {
    const lab = new Lab(t, SHORT);
    const tab = await openTab(await launch(t), `${await lab.serve()}?id=P1`);
    const participant = new Participant(lab, tab);
    await participant.workUntil("attempt");
    // The next move is held back, so that it can be sent in other forms.
    await until("the first move", () => lab.table("moves").length === 1);
    await tab.setOfflineMode(true);
    await participant.workUntil("attempt", 2);
    const stored = lab.table("events");
    const rows = (await participant.storedRows()).split(/(?<=\n)/).slice(stored.length).join("");
    const key = await tab.evaluate(() => localStorage.getItem("hanoi:key"));
    const session = lab.table("moves")[0].session_id;
    const batch = { session, key, rows };
    const before = lab.snapshot();

    const refused = [
        [422, "/rows", { ...batch, rows: rows.replace(",legal,", ",violation,") }],
        [422, "/rows", { ...batch, rows: rows.replace(/,[ABC]{2},(?=[^\n]*\n$)/, ",BB,") }],
        [422, "/rows", { ...batch, rows: rows.slice(0, -9) }],
        [409, "/rows", { ...batch, rows: rows.replace(/^\d+/, "900") }],
        [403, "/rows", { ...batch, key: STRANGER }],
        [404, "/rows", { ...batch, session: crypto.randomUUID() }],
        [400, "/rows", "[".repeat(10_000)],
        [413, "/rows", "", { "Content-Type": "application/json", "Content-Length": 1_000_001 }],
        [415, "/rows", batch, { "Content-Type": "text/plain" }],
        [400, "/enrol", { link: "id=P2", key: "short", is_key_new: false }],
        [400, "/enrol", { link: `id=P2&a=${"b".repeat(8000)}`, key: STRANGER, is_key_new: false }],
        [405, "/rows"],
        ...["/s.toml", "/data/", "/media/../s.toml", "/media/..%2Fs.toml", `/media/${"0".repeat(64)}`].map((path) => [404, path]),
    ];
    for (const [status, path, body, headers] of refused) {
        const [given, reason] = await send(lab, path, body, headers);
        assert.equal(given, status, `${path} ${JSON.stringify(body)?.slice(0, 400)}: ${reason}`);
    }
    for (const id of ["P1", "p1", "P1&visit=2", "P1&release=0"]) {
        const [, answer] = await send(lab, "/enrol", { link: `id=${id}`, key: STRANGER, is_key_new: false });
        assert.equal(answer, '{"refused":"unavailable"}');
    }
    assert.deepEqual(lab.snapshot(), before);

    assert.equal((await send(lab, "/rows", batch))[0], 200);
    await tab.setOfflineMode(false);
    await participant.work();
    await participant.assertAllArrived();
    for (const text of [...Object.values(lab.snapshot()), lab.said.replace(/note: .*\n/g, "")]) {
        assert.ok(!text.includes("127.0.0.1") && !text.includes(key), text);
    }
});

test("a release moves a session to another browser, and shuts the first one out", async (t) => {
    const lab = new Lab(t, SHORT);
    const link = await lab.serve();
    const first = new Participant(lab, await openTab(await launch(t), `${link}?id=P1`));
    await first.workUntil("attempt", 2);
    await until("both moves", () => lab.table("moves").length === 2);
    await first.tab.goto("about:blank");

    const second = new Participant(lab, await openTab(await launch(t), `${link}?id=P1`), "keys");
    await second.sees("This ID cannot start here");
    await second.tab.goto(link + lab.hanoi("release", lab.sessions()[0]).split("\n")[0]);
    await second.pressButton("Go on");
    await second.sees("Solve each one");
    await until("the resume", () => lab.table("events").some(({ event }) => event === "resume"));

    await first.tab.goto(`${link}?id=P1`);
    await first.sees("This ID cannot start here");
    lab.hanoi("verify", "data");
});
