// A study that is packaged as one page is played from the disk, and its file is collected.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { faultsOfScreen } from "./support/accessibility.js";
import { launch, openTab } from "./support/browsers.js";
import { Lab, SHORT, until } from "./support/lab.js";
import { Participant } from "./support/participant.js";

const STUDY = `consent = "Please agree."` + SHORT.replace("Solve each one.", "Solve each one. ![A picture](children/frogs.svg)");

for (const name of ["chromium", "firefox"]) {
    test(`in ${name} one page runs from the disk, resumes, saves its file and offers it again`, async (t) => {
        const lab = new Lab(t, STUDY);
        lab.hanoi("package", "s.toml", "--for", "page", "--out", "for the class #1.html");
        const folder = lab.path("downloads");
        fs.mkdirSync(folder);
        const saving = {
            chromium: { downloadBehavior: { policy: "allow", downloadPath: folder } },
            firefox: { extraPrefsFirefox: { "network.dns.disabled": true, "browser.download.dir": folder, "browser.download.folderList": 2 } },
        };
        const browser = await launch(t, name, saving[name]);
        const link = pathToFileURL(lab.path("for the class #1.html")).href;
        const participant = new Participant(lab, await openTab(browser, link));
        const savedFile = () =>
            until("the file", () => fs.readdirSync(folder).find((file) => file.endsWith(".txt") && fs.statSync(`${folder}/${file}`).size > 0));

        await participant.giveId("Cara");
        await participant.pressButton("I do not agree");
        await participant.pressButton("Back");
        await participant.giveId("Zoë 7");
        await participant.work(({ screen }) => screen.text.includes("Solve each one"));
        assert.equal(await participant.tab.$$eval("#screen img", (pictures) => pictures.filter((picture) => picture.naturalWidth > 0).length), 1);
        await participant.workUntil("attempt", 5);
        await participant.tab.reload();
        await participant.work();
        await participant.sees("AB12");
        const file = await savedFile();
        await participant.sees(file);
        if (name === "chromium") assert.deepEqual(await faultsOfScreen(participant.tab), []);
        assert.ok((await participant.events()).some(({ event }) => event === "resume"));
        assert.match(lab.hanoi("collect", "downloads", "--into", "s.toml"), /added 1 session .*: Zoë 7/);
        await participant.assertAllArrived();
        assert.equal(lab.table("summary")[0].delivery, "page");

        fs.rmSync(`${folder}/${file}`);
        await participant.tab.reload();
        await participant.giveId("zoë 7");
        assert.equal(participant.tab.url(), link);
        await participant.pressButton("Save the file");
        await savedFile();
        assert.match(lab.hanoi("collect", "downloads", "--into", "s.toml"), /1 session already there/);
    });

    test(`in ${name} a frame that may forbid saving a file is refused before anybody begins`, async (t) => {
        const lab = new Lab(t, STUDY);
        lab.hanoi("package", "s.toml", "--for", "page", "--out", "tower.html");
        let frame;
        const listen = async () => {
            const site = http.createServer(({ url }, response) => {
                response.setHeader("content-type", "text/html");
                if (url.endsWith("?sandbox")) response.setHeader("content-security-policy", "sandbox allow-scripts allow-same-origin");
                response.end(url.startsWith("/tower.html") ? fs.readFileSync(lab.path("tower.html")) : frame);
            });
            await once(site.listen(0, "127.0.0.1"), "listening");
            t.after(() => site.close().closeAllConnections());
            return `http://127.0.0.1:${site.address().port}`;
        };
        const courseSite = await listen();
        const otherSite = await listen();
        const browser = await launch(t, name);

        for (const [site, sandbox, words] of [
            [courseSite, "", "Participant ID"],
            [courseSite, `sandbox="allow-scripts allow-same-origin allow-downloads"`, "Participant ID"],
            [courseSite, `sandbox="allow-scripts allow-same-origin"`, "download this page"],
            [otherSite, "", "Participant ID"],
            [otherSite, `sandbox="allow-scripts allow-same-origin"`, "download this page"],
            [otherSite, `sandbox="allow-scripts"`, "download this page"],
        ]) {
            frame = `<iframe src="${site}/tower.html" width="900" height="600" ${sandbox}></iframe>`;
            const tab = await openTab(browser, courseSite);
            await until(`${words} in ${frame}`, async () => (await tab.frames()[1].evaluate(() => document.body.innerText)).includes(words));
            await tab.close();
        }

        // A sandbox may also come from a frame further out, or from a header.
        frame = `<iframe srcdoc="<iframe src=/tower.html></iframe>" sandbox="allow-scripts allow-same-origin"></iframe>`;
        for (const [link, words] of [
            [courseSite, "download this page"],
            [`${courseSite}/tower.html?sandbox`, "download this page"],
            [`${courseSite}/tower.html`, "Participant ID"],
        ]) {
            const tab = await openTab(browser, link);
            const innermostText = () => (frames[0]?.frames[0] ?? window).document.body.innerText;
            await until(`${words} at ${link}`, async () => (await tab.evaluate(innermostText)).includes(words));
            await tab.close();
        }
    });
}
