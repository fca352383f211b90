// A folder to run the program in, and the servers that a test starts there.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

export const PROJECT = path.resolve(import.meta.dirname, "../../..");
const HANOI = process.env.HANOI ?? path.join(PROJECT, "target/debug/hanoi");

export function parseCsv(text) {
    const cells = /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n)/gy;
    const rows = [[]];
    for (const [, quoted, plain, end] of text.replace(/^\ufeff/, "").matchAll(cells)) {
        rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
        if (end !== ",") rows.push([]);
    }
    return rows.slice(0, -1);
}

export function pause(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits until `check` returns something true, and returns that. */
export async function until(what, check, patience = 30_000) {
    for (const end = Date.now() + patience; Date.now() < end; await pause(30)) {
        const found = await check();
        if (found) return found;
    }
    assert.fail(`waited in vain for ${what}`);
}

/** Draws numbers from 0 to 1. The same seed gives the same numbers. */
export function seeded(seed) {
    let state = seed * 2654435761;
    return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const EVERYTHING = fs.readFileSync(path.join(PROJECT, "tests/browser/everything.toml"), "utf8");

/** A study of three short trials, with no consent. */
export const SHORT = `
[online]
completion_code = "AB12"
[[block]]
instructions = "Solve each one."
trials = [{ disks = 2 }, { disks = 3 }, { disks = 2 }]
questions = { name = "how", prompt = "How did you go about it?" }
`;

export class Lab {
    /** Makes a folder with this session file as s.toml. It is deleted when `test` ends. */
    constructor(test, sessionFile) {
        this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "hanoi-browser-"));
        this.environment = { ...process.env, HOME: this.folder, XDG_CONFIG_HOME: this.folder, XDG_DATA_HOME: this.folder };
        for (const media of ["children", "isomorphs"]) {
            fs.cpSync(path.join(PROJECT, "config", media), this.path(media), { recursive: true });
        }
        fs.writeFileSync(this.path("s.toml"), sessionFile);
        test.after(async () => {
            await this.kill();
            fs.rmSync(this.folder, { recursive: true });
        });
    }

    path(...parts) {
        return path.join(this.folder, ...parts);
    }

    /** Runs a command that must succeed, and returns all that it printed. */
    hanoi(...args) {
        const result = spawnSync(HANOI, args, { cwd: this.folder, env: this.environment, encoding: "utf8" });
        assert.equal(result.status, 0, result.stdout + result.stderr);
        return result.stdout + result.stderr;
    }

    /** Starts the server, on the same port as before if it has run already. Returns its link. */
    async serve(args = ["s.toml"]) {
        const listen = this.link ? new URL(this.link).host : "127.0.0.1:0";
        const options = { cwd: this.folder, env: this.environment };
        this.server = spawn(HANOI, ["serve", ...args, "--listen", listen], options);
        this.said = this.said ?? "";
        this.server.stderr.on("data", (text) => (this.said += text));
        const failed = once(this.server, "close").then(() => [this.said]);
        const [line] = await Promise.race([once(readline.createInterface(this.server.stdout), "line"), failed]);
        this.link = line.match(/ at (http\S+)$/)?.[1];
        assert.ok(this.link, line);
        return this.link;
    }

    async kill() {
        if (this.server?.kill("SIGKILL")) await once(this.server, "close");
    }

    sessions() {
        const files = fs.existsSync(this.path("data")) ? fs.readdirSync(this.path("data"), { recursive: true }) : [];
        const logs = files.filter((file) => file.endsWith("events.csv")).sort();
        return logs.map((log) => this.path("data", path.dirname(log)));
    }

    /** The contents of every file that has been stored. */
    snapshot() {
        const entries = fs.readdirSync(this.path("data"), { recursive: true, withFileTypes: true });
        const files = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
        return Object.fromEntries(files.map((file) => [file, fs.readFileSync(file, "utf8")]));
    }

    /** The rows of a table of the only session, as objects. */
    table(name) {
        const sessions = this.sessions();
        assert.equal(sessions.length, 1);
        const [titles, ...rows] = parseCsv(fs.readFileSync(path.join(sessions[0], `${name}.csv`), "utf8"));
        return rows.map((row) => Object.fromEntries(titles.map((title, column) => [title, row[column]])));
    }
}
