// A study is packaged, played on a stand-in for JATOS, and collected from its results.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { launch, openTab } from "./support/browsers.js";
import { Jatos } from "./support/jatos.js";
import { Lab, parseCsv, until } from "./support/lab.js";
import { Network } from "./support/network.js";
import { Participant } from "./support/participant.js";

const STUDY = `
study = "towers"
consent = "# Welcome"
block_order = "latin"
group = [{ name = "plain" }, { name = "timed", show_time = true }]
[online]
record = ["STUDY_ID"]
completion_code = "AB12"
[[block]]
name = "right"
instructions = "![Three happy frogs](children/well-done.svg)"
trials = [{ start = "AAA", goal = "CCC" }]
[[block]]
name = "middle"
trials = [{ start = "AAA", goal = "BBB" }]
`;

function publish(lab, jatos, archive = "study.jzip") {
    lab.hanoi("package", "s.toml", "--for", "jatos", "--out", archive);
    return jatos.import(archive);
}

function collect(lab, jatos) {
    jatos.export("results.zip");
    return lab.hanoi("collect", "results.zip", "--into", "s.toml");
}

/** Publishes the study. `arrive` opens one of its links, as somebody with a browser of their own. */
async function setUp(t) {
    const lab = new Lab(t, STUDY);
    const [jatos, network] = [new Jatos(lab), new Network()];
    publish(lab, jatos);
    const site = await network.leadTo(t, await jatos.listen(t));
    const browser = await launch(t);
    const arrive = async (parameters, workerType = "GeneralMultiple") => {
        const tab = await openTab(await browser.createBrowserContext(), `${site}publix/${workerType}?${parameters}`);
        const participant = new Participant(lab, tab);
        await participant.sees("Welcome");
        return participant;
    };
    return { lab, jatos, network, arrive };
}

/** Agrees to take part, and waits until JATOS has the first rows of every run. */
async function begin(jatos, participants) {
    await Promise.all(participants.map((participant) => participant.workUntil("session_start")));
    await until("the first rows", () => jatos.runs.every(({ results }) => results[0].data));
}

/** The details in the first row of each collected log, in the order of the IDs. */
function headers(lab) {
    const logs = lab.sessions().map((session) => parseCsv(fs.readFileSync(path.join(session, "events.csv"), "utf8")));
    const details = logs.map(([titles, first]) => JSON.parse(first[titles.indexOf("detail")]));
    return details.sort((one, other) => one.participant_id.localeCompare(other.participant_id));
}

test("outages, a lost reply and a reload lose no row, and the run ends only after the last", async (t) => {
    const { lab, jatos, network, arrive } = await setUp(t);
    const participant = await arrive("id=P1&STUDY_ID=s%267&OTHER=unwanted");
    const { tab } = participant;
    const [run] = jatos.runs;
    const received = () => run.results.map(({ data }) => data).join("");
    const pieces = () => received().trim().split("\n");
    const givenUp = () => tab.evaluate(() => globalThis.jatos.givenUp);
    const holdsRows = () => tab.evaluate(() => Object.entries(localStorage).some(([name, value]) => !name.startsWith("copy:") && /session_start|attempt/.test(value)));
    let hasSeenPicture = false;
    participant.onScreen = async () => {
        hasSeenPicture ||= await tab.$$eval("#screen img", (pictures) => pictures.some(({ naturalWidth }) => naturalWidth > 0));
    };

    await participant.workUntil("attempt");
    network.state = "down";
    await participant.workUntil("attempt", 3);
    await until("the script to give up", givenUp);
    network.state = "whole";

    await participant.workUntil("attempt", 4);
    network.state = "deaf";
    await participant.workUntil("attempt", 5);
    await until("a piece to arrive twice", () => new Set(pieces()).size < pieces().length);
    assert.ok(network.lostReplies > 0);
    network.state = "whole";

    await participant.workUntil("attempt", 6);
    await tab.reload();
    await participant.workUntil("attempt", 12);
    assert.equal(run.results.length, 2);

    network.state = "down";
    await participant.workUntil("session_end");
    const givenUpEarlier = await givenUp();
    await until("the script to give up on the last rows", async () => (await givenUp()) > givenUpEarlier);
    await participant.sees("cannot be reached");
    assert.doesNotMatch(await tab.content(), /AB12/);
    assert.doesNotMatch(received(), /session_end/);
    assert.equal(run.studyState, "STARTED");
    assert.ok(await holdsRows());

    // The stand-in takes no rows once a run has ended, so they would be missing if it ended too soon.
    network.state = "whole";
    await participant.sees("AB12");
    assert.match(received(), /session_end/);
    await until("the end of the run", () => run.studyState === "FINISHED");
    assert.ok(!(await holdsRows()));
    assert.ok(hasSeenPicture);

    collect(lab, jatos);
    await participant.assertAllArrived();
    assert.deepEqual(lab.table("trials").map(({ moves }) => moves), ["7", "7"]);
    assert.equal(lab.table("events").filter(({ event }) => event === "resume").length, 1);
    const [{ participant_id, origin, delivery, link, assigned_at_random }] = headers(lab);
    assert.deepEqual([participant_id, origin, delivery, link, assigned_at_random], ["P1", "participant", "jatos", { STUDY_ID: "s&7" }, undefined]);

    const collected = lab.snapshot();
    collect(lab, jatos);
    assert.deepEqual(lab.snapshot(), collected);
});

test("people who begin at the same moment get balanced groups and rows, and the counts name nobody", async (t) => {
    const { lab, jatos, arrive } = await setUp(t);
    const ids = ["Person1", "Person2", "Person3", "Person4"];
    const participants = [];
    for (const id of ids) participants.push(await arrive(`id=${id}`));
    await begin(jatos, participants);
    assert.ok(jatos.collisions >= ids.length - 1);

    collect(lab, jatos);
    const places = headers(lab).map(({ group, latin_row }) => `${group} ${latin_row}`);
    assert.deepEqual(places.sort(), ["plain 0", "plain 1", "timed 0", "timed 1"]);
    assert.ok(headers(lab).every((header) => !header.assigned_at_random));
    const counts = { people: 2, rows: { 0: 1, 1: 1 } };
    assert.deepEqual(jatos.batch.data, { hanoi_lab: { participant: { plain: counts, timed: counts } } });
});

test("without the batch session a participant still begins, and the log says that chance assigned them", async (t) => {
    const { lab, jatos, arrive } = await setUp(t);
    jatos.isBatchReachable = false;
    await begin(jatos, [await arrive("id=P1")]);
    collect(lab, jatos);
    assert.equal(headers(lab)[0].assigned_at_random, true);
    assert.deepEqual(jatos.batch.data, {});
});

test("a run that the researcher starts inside JATOS is a pilot, and takes no participant's place", async (t) => {
    const { lab, jatos, arrive } = await setUp(t);
    await begin(jatos, [await arrive("id=P1", "Jatos")]);
    collect(lab, jatos);
    assert.deepEqual(headers(lab).map(({ origin }) => origin), ["pilot"]);
    assert.deepEqual(Object.keys(jatos.batch.data.hanoi_lab), ["pilot"]);
});

test("an edited study replaces the one on JATOS, and the results of both are collected", async (t) => {
    const { lab, jatos, arrive } = await setUp(t);
    const uuidsOf = (study) => [study, ...study.componentList, ...study.batchList].map(({ uuid }) => uuid);
    const play = async (id) => {
        const participant = await arrive(`id=${id}`);
        await participant.workUntil("trial_end");
        await until("the trial's rows", () => jatos.runs.at(-1).results[0].data.includes("trial_end"));
        await participant.tab.close();
    };
    const uuids = uuidsOf(jatos.study);
    await play("P1");
    // Each tower loses a disk.
    fs.writeFileSync(lab.path("s.toml"), STUDY.replace(/([ABC])\1\1/g, "$1$1"));
    assert.deepEqual(uuidsOf(publish(lab, jatos, "edited.jzip")), uuids);
    await play("P2");

    collect(lab, jatos);
    lab.hanoi("verify", "data");
    const movesIn = (session) => fs.readFileSync(path.join(session, "events.csv"), "utf8").match(/,attempt,/g).length;
    assert.deepEqual(lab.sessions().map(movesIn), [7, 3]);
    assert.deepEqual(headers(lab).map(({ group }) => group).sort(), ["plain", "timed"]);
});
