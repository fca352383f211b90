// Opens a page in a real browser for the benchmark.
//
//   node browser.js first-screen LINK
//       prints the bytes that were downloaded, and the milliseconds until the first button showed
//   node browser.js chromium|firefox idle|busy LINK|jspsych
//       fills the screen and prints "ready". After SIGINT it prints the times that jsPsych recorded

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import path from "node:path";

import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */

const TEN_MEGABITS = { download: 10e6 / 8, upload: 1e6 / 8, latency: 40 };

/**
 * @param {string} name
 * @param {boolean} headless
 */
function launch(name, headless) {
    const isFirefox = name === "firefox";
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const onlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
    return puppeteer.launch({
        browser: isFirefox ? "firefox" : "chrome",
        executablePath: execFileSync("which", [isFirefox ? "firefox-esr" : name], { encoding: "utf8" }).trim(),
        args: ["--kiosk", ...(isFirefox ? [] : ["--disable-gpu", "--test-type", onlyLoopback, ...asRoot])],
        ignoreDefaultArgs: ["--enable-automation"],
        extraPrefsFirefox: { "network.dns.disabled": true },
        defaultViewport: null,
        handleSIGINT: false,
        headless,
    });
}

/** @param {string} link */
async function timeFirstScreen(link) {
    const browser = await launch("chromium", true);
    const page = await browser.newPage();
    await page.emulateNetworkConditions(TEN_MEGABITS);
    await page.goto(link);
    await page.waitForSelector("button");
    const figures = await page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        const entries = /** @type {PerformanceResourceTiming[]} */ (performance.getEntries());
        return [entries.reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0), performance.now()];
    });
    console.log(figures.join(" "));
    await browser.close();
}

/** Runs in the page. It blocks the main thread for half of the time, for up to 30 ms at once. */
function keepBusy() {
    const end = performance.now() + 30 * Math.random();
    while (performance.now() < end);
    setTimeout(keepBusy, 30 * Math.random());
}

/** Runs in the page. It shows a trial, and takes keys as each of jsPsych's keyboard plugins does. */
function startJsPsych() {
    const page = /** @type {any} */ (window);
    const jsPsych = page.initJsPsych();
    page.times = [];
    const listen = () =>
        jsPsych.pluginAPI.getKeyboardResponse({
            callback_function: (/** @type {{rt: number}} */ { rt }) => page.times.push(rt),
            valid_responses: ["1", "3"],
            persist: true,
        });
    jsPsych.run([{ type: page.jsPsychHtmlKeyboardResponse, stimulus: "Press 1 or 3.", choices: "NO_KEYS", on_load: listen }]);
}

/** @param {Page} page */
async function openJsPsych(page) {
    for (const name of ["jspsych", "@jspsych/plugin-html-keyboard-response"]) {
        const folder = path.dirname(createRequire(import.meta.url).resolve(name));
        await page.addScriptTag({ path: path.join(folder, "index.browser.js") });
    }
    await page.evaluate(startJsPsych);
    await page.addStyleTag({ content: "html, body { height: 100%; }" });
    await page.waitForSelector("#jspsych-html-keyboard-response-stimulus");
}

/**
 * @param {Page} page
 * @param {string} link
 */
async function openBoard(page, link) {
    await page.goto(link);
    await page.waitForSelector(".main");
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await page.click(".main");
    await page.waitForSelector(".peg");
}

/**
 * @param {string} name
 * @param {string} load
 * @param {string} link
 */
async function hold(name, load, link) {
    const browser = await launch(name, false);
    const [page] = await browser.pages();
    await (link === "jspsych" ? openJsPsych(page) : openBoard(page, link));
    if (load === "busy") await page.evaluate(keepBusy);
    console.log("ready");
    await once(process, "SIGINT");
    console.log(await page.evaluate("window.times?.join(' ') ?? ''"));
    await browser.close();
}

const [first, second, third] = process.argv.slice(2);
await (first === "first-screen" ? timeFirstScreen(second) : hold(first, second, third));
