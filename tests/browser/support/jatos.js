// A stand-in for JATOS, which holds one study. Its archives and its rules for a run are those of
// JATOS 3.10. The requests between it and its script are our own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";

const SCRIPT = fs.readFileSync(path.join(import.meta.dirname, "jatos-script.js"));
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const WORKER_TYPES = ["Jatos", "PersonalSingle", "PersonalMultiple", "GeneralSingle", "GeneralMultiple", "MT", "MTSandbox"];

const WRITE_ZIP = `
import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive:
    for name, text in json.load(sys.stdin.buffer).items():
        archive.writestr(name, text)
`;

/** Checks an unpacked archive as an import does. Returns the study, and the folder of its files. */
function readStudy(folder) {
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    const descriptions = entries.filter((entry) => entry.isFile() && entry.name.endsWith(".jas"));
    const folders = entries.filter((entry) => entry.isDirectory());
    assert.deepEqual([descriptions.length, folders.length], [1, 1]);
    const assets = path.join(folder, folders[0].name);

    const { version, data: study } = JSON.parse(fs.readFileSync(path.join(folder, descriptions[0].name), "utf8"));
    assert.equal(version, "3");
    assert.match(study.dirName, /^[\w-]{1,255}$/);
    const parts = [study, ...study.componentList, ...study.batchList];
    assert.equal(new Set(parts.map(({ uuid }) => uuid)).size, parts.length);
    for (const { uuid, title, active } of parts) {
        assert.match(uuid, UUID);
        assert.match(title, /^[^<>]{1,255}$/);
        assert.equal(active, true);
    }
    for (const { htmlFilePath } of study.componentList) assert.ok(fs.existsSync(path.join(assets, htmlFilePath)), htmlFilePath);
    for (const type of study.batchList.flatMap((batch) => batch.allowedWorkerTypes)) assert.ok(WORKER_TYPES.includes(type), type);
    return { study, assets };
}

export class Jatos {
    /** Each opening of a link is a run, and each load of its page adds one to the run's `results`. */
    runs = [];
    batch = { version: 1, data: {} };
    isBatchReachable = true;
    /** How many changes to the batch session were refused, because somebody else's came first. */
    collisions = 0;

    constructor(lab) {
        this.lab = lab;
    }

    /** Starts to listen, until `test` ends. Returns the address to which a link's path is added. */
    async listen(test) {
        this.server = http.createServer(async (request, response) => {
            const body = await text(request).catch(() => null);
            if (body === null) return;
            const [status, content, headers] = this.answer(new URL(request.url, "http://127.0.0.1"), body);
            response.writeHead(status, { "cache-control": "no-store", ...headers }).end(content);
        });
        await once(this.server.listen(0, "127.0.0.1"), "listening");
        test.after(() => this.server.close().closeAllConnections());
        return `http://127.0.0.1:${this.server.address().port}/`;
    }

    /** Imports an archive from the lab's folder. A study that is there already keeps its runs and its batch session. */
    import(archive) {
        const folder = fs.mkdtempSync(this.lab.path("jatos-"));
        execFileSync("python3", ["-m", "zipfile", "--extract", this.lab.path(archive), folder]);
        Object.assign(this, readStudy(folder));
        return this.study;
    }

    /** Writes a JATOS Results Archive into the lab's folder. */
    export(archive) {
        const files = {};
        const studyResults = this.runs.map(({ results, ...run }) => {
            const componentResults = results.map(({ id, data }) => {
                const folder = `study_result_${run.id}/comp-result_${id}`;
                if (data) files[`${folder}/data.txt`] = data;
                return { id, path: `/${folder}`, data: { size: Buffer.byteLength(data) }, files: [] };
            });
            return { ...run, componentResults };
        });
        files["metadata.json"] = JSON.stringify({ data: [{ studyId: 1, studyUuid: this.study.uuid, studyTitle: this.study.title, studyResults }] });
        execFileSync("python3", ["-c", WRITE_ZIP, this.lab.path(archive)], { input: JSON.stringify(files) });
    }

    /** Returns a reply's status, content and headers. A link is /publix/ and a type of worker. */
    answer(address, body) {
        const [name, , ...rest] = address.pathname.split("/").slice(2);
        if (rest.length === 0) return this.beginRun(name, address.searchParams);
        const request = rest.join("/");
        if (request === "jatos.js") return [200, SCRIPT, { "content-type": "text/javascript" }];
        const run = this.runs.find(({ uuid }) => uuid === name);
        if (run?.studyState !== "STARTED") return [403, "This run is not open."];
        switch (request) {
            case "start":
                return this.beginResult(run);
            case "run":
                return [200, JSON.stringify({ workerType: run.workerType, urlQueryParameters: run.urlQueryParameters })];
            case "append":
                run.results.at(-1).data += body;
                return [200, "null"];
            case "end":
                Object.assign(run, { studyState: JSON.parse(body) ? "FINISHED" : "FAIL", endDate: Date.now() });
                return [200, "null"];
            case "batch":
                return this.isBatchReachable ? [200, JSON.stringify(body ? this.changeBatch(JSON.parse(body)) : this.batch)] : [502];
            default:
                return this.asset(request);
        }
    }

    beginRun(workerType, parameters) {
        if (!this.study.batchList[0].allowedWorkerTypes.includes(workerType)) return [403, "This link is not allowed."];
        const run = { id: this.runs.length + 1, uuid: randomUUID(), studyState: "STARTED", startDate: Date.now(), endDate: null };
        this.runs.push({ ...run, workerType, urlQueryParameters: Object.fromEntries(parameters), results: [] });
        return [303, "", { location: `/publix/${run.uuid}/${this.study.componentList[0].uuid}/start` }];
    }

    beginResult(run) {
        const { reloadable, htmlFilePath } = this.study.componentList[0];
        if (run.results.length > 0 && !reloadable) {
            run.studyState = "FAIL";
            return [403, "This page may not be reloaded."];
        }
        run.results.push({ id: this.runs.flatMap(({ results }) => results).length + 1, data: "" });
        return [...this.asset(htmlFilePath), { "content-type": "text/html; charset=utf-8" }];
    }

    asset(name) {
        const file = path.join(this.assets, name);
        return fs.existsSync(file) ? [200, fs.readFileSync(file)] : [404, ""];
    }

    changeBatch({ version, name, value }) {
        if (version !== this.batch.version) {
            this.collisions++;
            return { ...this.batch, isRefused: true };
        }
        this.batch = { version: version + 1, data: { ...this.batch.data, [name]: value } };
        return this.batch;
    }
}
