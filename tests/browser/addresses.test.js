// A study is played at the addresses that the manual describes.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import test from "node:test";

import { SITE, launch, openTab } from "./support/browsers.js";
import { EVERYTHING, Lab, PROJECT, SHORT, until } from "./support/lab.js";
import { Participant } from "./support/participant.js";

/** .ci/install puts nginx here. */
const NGINX = path.join(PROJECT, "target/ci/nginx/usr/sbin/nginx");

async function freePort() {
    const server = net.createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

/** Starts nginx with HTTPS and the manual's own lines. Returns its port. */
async function startNginx(test, lab) {
    const manual = fs.readFileSync(path.join(PROJECT, "docs/reference/online.md"), "utf8");
    const location = manual.match(/```nginx\n([^`]+)```/)[1].replace("http://127.0.0.1:8080/", lab.link);
    const certificate = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${SITE} -keyout key.pem -out certificate.pem`;
    execFileSync("openssl", certificate.split(" "), { cwd: lab.folder, stdio: "ignore" });
    const port = await freePort();
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
    fs.writeFileSync(
        lab.path("nginx.conf"),
        `daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
        http {
            access_log access.log; ${temporary.join(" ")}
            server {
                listen 127.0.0.1:${port} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
                ${location}
            }
        }`,
    );
    const nginx = spawn(NGINX, ["-p", lab.folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "inherit" });
    test.after(() => nginx.kill());
    await until("nginx", () => fs.existsSync(lab.path("nginx.pid")));
    return port;
}

test("a study with media is played through nginx, over HTTPS and on a sub-path", async (t) => {
    const debrief = EVERYTHING.match(/^debrief.*$/m)[0];
    const lab = new Lab(t, `${debrief}\n${SHORT.replace("[online]", '[online]\nid_from = "PROLIFIC_PID"')}`);
    await lab.serve();
    const link = `https://${SITE}:${await startNginx(t, lab)}/tower/?PROLIFIC_PID=5f8a3c2e9b1d4a0012ab34cd`;
    const browser = await launch(t, "chromium", { acceptInsecureCerts: true });
    const participant = new Participant(lab, await openTab(browser, link));
    await participant.workUntil("attempt", 2);

    // nginx answers in the server's place while it is away, and must log no ID even then.
    await lab.kill();
    await participant.tab.reload();
    await lab.serve();
    // Safari deletes a site's storage after a week, and then only the cookie has the key.
    await participant.tab.evaluate(() => localStorage.removeItem("hanoi:key"));
    await participant.tab.reload();
    await participant.work();
    await participant.sees("AB12");

    await participant.assertAllArrived();
    assert.equal(lab.table("summary")[0].participant_id, "5f8a3c2e9b1d4a0012ab34cd");
    const cookies = (await browser.cookies()).map(({ name, secure, httpOnly }) => [name, secure, httpOnly]);
    assert.deepEqual(cookies, [["__Host-hanoi", true, true]]);
    for (const log of ["access.log", "error.log"]) assert.doesNotMatch(fs.readFileSync(lab.path(log), "utf8"), /5f8a3c/);
});

test("a study is played over plain HTTP at a name, where a browser withholds some features", async (t) => {
    const lab = new Lab(t, SHORT);
    const tab = await openTab(await launch(t), (await lab.serve()).replace("127.0.0.1", SITE));
    assert.equal(await tab.evaluate(() => isSecureContext), false);
    const participant = new Participant(lab, tab);
    await participant.workUntil("attempt", 2);
    await tab.reload();
    await participant.work();
    await participant.assertAllArrived();
});
