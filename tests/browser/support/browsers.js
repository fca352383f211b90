// Starts real browsers, and opens tabs of several sizes in them.

import { execFileSync } from "node:child_process";

import puppeteer from "puppeteer-core";

const ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0";

/** Chromium takes this name for loopback, and finds no other. */
export const SITE = "lab.example.org";
const NAMES = `MAP ${SITE} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;

export const DEVICES = {
    laptop: { viewport: { width: 1366, height: 680 } },
    tablet: { viewport: { width: 820, height: 1080, hasTouch: true, isMobile: true }, agent: `${ANDROID} Safari/537.36` },
    phone: { viewport: { width: 375, height: 630, hasTouch: true, isMobile: true, deviceScaleFactor: 2 }, agent: `${ANDROID} Mobile Safari/537.36` },
};

function onPath(program) {
    return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

/** Starts a browser that is closed when `test` ends. */
export async function launch(test, name = "chromium", options = {}) {
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const kinds = {
        chromium: () => ({
            executablePath: onPath("chromium"),
            ...options,
            args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=${NAMES}`, ...asRoot, ...(options.args ?? [])],
        }),
        firefox: () => ({ browser: "firefox", executablePath: onPath("firefox-esr"), extraPrefsFirefox: { "network.dns.disabled": true }, ...options }),
    };
    const browser = await puppeteer.launch(kinds[name]());
    test.after(() => browser.close());
    return browser;
}

/** Keeps a copy of each row as the page stores it, which outlasts the page's own. */
function copyStoredRows() {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (name, value) {
        setItem.call(this, name, value);
        if (name.startsWith("hanoi:rows:")) setItem.call(this, `copy:${name}`, value);
    };
}

/** Opens a tab. `tab.faults` collects its errors, and any request to another host. */
export async function openTab(browser, link, device = DEVICES.laptop) {
    const tab = await browser.newPage();
    tab.faults = [];
    // The page asks before it is left with rows that have not been sent.
    tab.on("dialog", (dialog) => dialog.accept());
    tab.on("pageerror", (error) => tab.faults.push(error.message));
    tab.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && tab.faults.push(message.text()));
    tab.on("request", (request) => {
        const address = new URL(request.url());
        if (address.protocol.startsWith("http") && address.host !== new URL(link).host) tab.faults.push(address.href);
    });
    await tab.setViewport(device.viewport);
    if (device.agent) await tab.setUserAgent(device.agent);
    await tab.evaluateOnNewDocument(copyStoredRows);
    await tab.goto(link);
    return tab;
}
