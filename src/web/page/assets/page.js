// Passes what happens in the browser to the page's WebAssembly, and carries out its commands. Every
// decision is made there. news.rs and commands.rs describe what passes between the two.
// An earlier script has set `site`, which site.d.ts describes.

/**
 * @typedef {{kind: string} & Record<string, unknown>} News
 * @typedef {{sha256: string, kind: "picture" | "sound" | "font", media_type?: string}} Medium
 * @typedef {{id: number, sha256: string, is_speech: boolean}} Sound
 * @typedef {{id: number, path: string, body: string}} Post
 * @typedef {{memory: WebAssembly.Memory, lend(length: number): number, answer(): number}} Program
 *
 * @typedef {object} Commands
 * @property {[string, string | null][]} store
 * @property {boolean} stop_speech
 * @property {Sound[]} play
 * @property {string | null} html
 * @property {boolean} is_new_page
 * @property {string | null} stage
 * @property {string | null} announce
 * @property {number | null} focus
 * @property {boolean} reveal
 * @property {number} scroll
 * @property {boolean} awaits_end
 * @property {boolean} is_used
 * @property {Post[]} requests
 * @property {Medium[] | null} load
 * @property {boolean} full_screen
 * @property {string | null} link
 * @property {{name: string, text: string} | null} download
 * @property {"completed" | "interrupted" | null} end_run
 * @property {string | null} go_to
 * @property {boolean} reload
 * @property {boolean} is_stranded
 * @property {boolean} is_tracing
 * @property {boolean} wants_frame
 * @property {number | null} wake_at
 */

const screenElement = byId("screen");

/** @type {Program | undefined} */
let program;
/** @type {[News, Event | undefined][]} */
const waiting = [];
let isBusy = false;
let isStranded = false;
let isTracing = false;
let awaitsEnd = false;
let isFrameAsked = false;
let timer = 0;
/** The page is not left while its site is being told that the run has ended. */
let ending = Promise.resolve();
/** @type {number | null} */
let wakeAt = null;

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

// Passing news in, and carrying commands out.

/**
 * Passes news on. News that a command causes waits until the commands have all been carried out.
 * @param {News} news
 * @param {Event} [event] The event whose own stamp is the time of the news.
 */
function tell(news, event) {
    waiting.push([news, event]);
    if (isBusy) return;
    isBusy = true;
    try {
        for (let next = waiting.shift(); next && program; next = waiting.shift()) {
            carryOut(ask(program, ...next), next[1]);
        }
    } catch (error) {
        // Every row so far is stored, so a reload resumes the session.
        program = undefined;
        giveUp("broken");
        throw error;
    } finally {
        isBusy = false;
    }
}

/**
 * @param {Program} program
 * @param {News} news
 * @param {Event | undefined} event
 * @returns {Commands}
 */
function ask(program, news, event) {
    const envelope = { now: performance.now(), date: Date.now(), stamp: event?.timeStamp, news };
    // Half of a character, which a field can hold, is not valid in the JSON that Rust reads.
    /** @type {(key: string, value: unknown) => unknown} */
    const whole = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value);
    const bytes = new TextEncoder().encode(JSON.stringify(envelope, whole));
    const room = program.lend(bytes.length);
    new Uint8Array(program.memory.buffer).set(bytes, room);
    const start = program.answer();
    const memory = new Uint8Array(program.memory.buffer);
    return JSON.parse(new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start))));
}

/**
 * @param {Commands} commands
 * @param {Event | undefined} event
 */
function carryOut(commands, event) {
    store(commands.store);
    if (commands.stop_speech) stopSpeech();
    commands.play.forEach(play);
    draw(commands);
    if (commands.is_used && event instanceof KeyboardEvent) event.preventDefault();
    commands.requests.forEach(post);
    if (commands.load) load(commands.load);
    if (commands.full_screen && !document.fullscreenElement) {
        // A browser may refuse, and an iPhone has no full screen. The window's size is logged either way.
        document.documentElement.requestFullscreen?.().catch(() => {});
    }
    if (commands.link !== null) site.showLink(commands.link);
    if (commands.download) download(commands.download);
    if (commands.end_run) ending = site.endRun?.(commands.end_run === "completed").catch(() => {}) ?? ending;
    isStranded = commands.is_stranded;
    isTracing = commands.is_tracing;
    const address = commands.go_to;
    if (address !== null) ending.then(() => location.assign(address));
    if (commands.reload) location.reload();
    if (commands.wants_frame && !isFrameAsked) {
        isFrameAsked = true;
        requestAnimationFrame(frame);
    }
    if (commands.wake_at !== wakeAt) {
        wakeAt = commands.wake_at;
        clearTimeout(timer);
        if (wakeAt !== null) timer = window.setTimeout(tick, Math.ceil(wakeAt - performance.now()));
    }
}

function tick() {
    wakeAt = null;
    tell({ kind: "tick" });
}

function frame() {
    isFrameAsked = false;
    // Measuring makes the browser lay the page out now, so that only painting follows the onset's time.
    screenElement.getBoundingClientRect();
    tell({ kind: "frame", regions: isTracing ? measureRegions() : [] });
}

function measureRegions() {
    return [...screenElement.querySelectorAll("[data-region]")].map((part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return [part.getAttribute("data-region"), [x, y, width, height]];
    });
}

/** @param {"unfit" | "framed" | "unreachable" | "broken"} reason */
function giveUp(reason) {
    const line = Object.assign(document.createElement("p"), { className: "plain" });
    line.textContent = screenElement.dataset[reason] ?? "";
    screenElement.replaceChildren(line);
    byId("stage").replaceChildren();
}

// The browser's storage, and the site.

/** @param {Commands["store"]} changes */
function store(changes) {
    for (const [name, value] of changes) {
        try {
            if (value === null) localStorage.removeItem(name);
            else localStorage.setItem(name, value);
        } catch {
            tell({ kind: "storage_failed" });
        }
    }
}

/** Returns the page's entries, or null if the page may not store anything. */
function stored() {
    try {
        return Object.fromEntries(Object.entries(localStorage).filter(([name]) => name.startsWith("hanoi:")));
    } catch {
        return null;
    }
}

function tellStored() {
    tell({ kind: "stored", entries: stored() ?? {} });
}

/** @param {Post} request */
async function post({ id, path, body }) {
    tell({ kind: "reply", id, body: await site.post(path, body).catch(() => null) });
}

/** @param {{name: string, text: string}} file */
function download({ name, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
}

// Pictures, sounds and fonts.

/** @type {Map<string, HTMLImageElement | AudioBuffer | FontFace>} */
const media = new Map();
/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBufferSourceNode | undefined} */
let speech;

/** @param {Medium[]} wanted */
async function load(wanted) {
    const outcomes = await Promise.all(wanted.map(loadOne));
    const pictures = [...media].flatMap(([hash, file]) => (file instanceof Image ? [[hash, file.src]] : []));
    const outcome = outcomes.find((each) => each !== "done") ?? "done";
    tell({ kind: "loaded", outcome, urls: Object.fromEntries(pictures) });
}

/** @param {Medium} medium */
async function loadOne(medium) {
    if (media.has(medium.sha256)) return "done";
    const bytes = await site.medium(medium.sha256).catch(() => null);
    if (!bytes) return "unreachable";
    try {
        media.set(medium.sha256, await decode(medium, bytes));
        return "done";
    } catch {
        return "undecodable";
    }
}

/**
 * @param {Medium} medium
 * @param {ArrayBuffer} bytes
 */
async function decode(medium, bytes) {
    if (medium.kind === "sound") return speaker().decodeAudioData(bytes);
    if (medium.kind === "font") {
        const font = await new FontFace(`f${medium.sha256}`, bytes).load();
        document.fonts.add(font);
        return font;
    }
    const picture = new Image();
    picture.src = URL.createObjectURL(new Blob([bytes], { type: medium.media_type }));
    await picture.decode();
    return picture;
}

function speaker() {
    if (!audio) {
        const context = new AudioContext();
        const report = () => {
            forgetClock();
            tell({ kind: "sound", is_running: context.state === "running" });
        };
        context.addEventListener("statechange", report);
        report();
        followClock(context);
        audio = context;
    }
    return audio;
}

/** A browser lets sound begin only during a press. */
function wakeSpeaker() {
    if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/** A sound is set to start so many seconds ahead. If it started at once, nobody would know when that was. */
const SOUND_LEAD = 0.03;

/** An output's stamp is not believed if it is later than the output's latency says by more than this. */
const MOST_UNREPORTED_MS = 300;

/** @param {Sound} sound */
async function play({ id, sha256, is_speech }) {
    const context = speaker();
    const source = context.createBufferSource();
    source.buffer = /** @type {AudioBuffer} */ (media.get(sha256));
    source.connect(context.destination);
    if (is_speech) {
        stopSpeech();
        speech = source;
    }
    const start = context.currentTime + context.baseLatency + SOUND_LEAD;
    source.start(start);
    tell({ kind: "sound_onset", id, onset: await whenHeard(context, start) });
}

/**
 * Returns when the output plays a moment of the sound's own clock, on the page's clock.
 * @param {AudioContext} context
 * @param {number} seconds
 */
async function whenHeard(context, seconds) {
    // A frozen output never takes the sound. It then has no onset, and the session pauses.
    while (context.currentTime <= seconds || outputLatency === undefined) await readClock(context, 0.001);
    const byLatency = Math.min(...clockLags) + 1000 * (seconds + outputLatency + BLOCK / context.sampleRate);
    const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
    const byStamp = performanceTime + 1000 * (seconds - contextTime);
    // The stamp is the more exact. But Firefox's leaves the latency out, and an output that has only
    // just begun gives zeros.
    return byStamp > byLatency && byStamp < byLatency + MOST_UNREPORTED_MS ? byStamp : byLatency;
}

/** The sound's clock moves in blocks of so many samples. Its least lag is where it was a block ahead of the output. */
const BLOCK = 128;

/** A sound clock that has stood still for longer than this has frozen, and its earlier readings no longer hold. */
const LONGEST_STEP_MS = 200;

/**
 * How far the sound's clock was behind the page's at its latest readings, in milliseconds. A busy page
 * reads the clock late, so the least of them is the truest.
 * @type {number[]}
 */
let clockLags = [];
/** @type {number | undefined} */
let outputLatency;

function forgetClock() {
    clockLags = [];
    outputLatency = undefined;
}

/** @param {AudioContext} context */
async function followClock(context) {
    for (;;) await readClock(context, 0.05);
}

/**
 * Reads the sound's clock just after it has stepped, which it does about every 10 ms. The end of a silent
 * sound marks such a step.
 * @param {AudioContext} context
 * @param {number} wait in seconds
 */
async function readClock(context, wait) {
    const silence = new ConstantSourceNode(context, { offset: 0 });
    silence.connect(context.destination);
    silence.start();
    silence.stop(context.currentTime + wait);
    await new Promise((resolve) => silence.addEventListener("ended", resolve));
    const lag = performance.now() - 1000 * context.currentTime;
    if (lag > Math.min(...clockLags) + LONGEST_STEP_MS) forgetClock();
    clockLags = [...clockLags.slice(-7), lag];
    // Firefox measures its latency only once, when it is first asked, and counts it from that moment.
    // So it is asked only at a reading that has come on time.
    if (clockLags.length >= 4 && lag < Math.min(...clockLags) + 1) outputLatency = context.outputLatency || 0;
    silence.disconnect();
}

function stopSpeech() {
    speech?.stop();
    speech = undefined;
}

// Drawing.

/** @param {Commands} commands */
function draw(commands) {
    if (commands.html !== null) {
        if (commands.is_new_page) screenElement.replaceChildren();
        patch(screenElement, commands.html);
        showValues();
    }
    if (commands.stage !== null) patch(byId("stage"), commands.stage);
    if (commands.announce !== null) byId("news").textContent = commands.announce;
    const wanted = commands.focus === null ? null : find(`[data-control="${commands.focus}"]`);
    if (wanted) wanted.focus();
    else if (commands.is_new_page) (find(".field") ?? find("#scrolled, .trial"))?.focus({ preventScroll: true });
    if (commands.reveal) find("[data-reveal]")?.scrollIntoView({ block: "nearest" });
    if (commands.scroll) find("#scrolled")?.scrollBy(0, commands.scroll);
    awaitsEnd = commands.awaits_end;
    if (commands.html !== null || commands.scroll) checkEnd();
}

/**
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function find(selector) {
    return screenElement.querySelector(selector);
}

/**
 * Changes only what differs, so that the focus, the cursor and an unfinished word of an input method stay.
 * @param {Element} parent
 * @param {string} html
 */
function patch(parent, html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    patchChildren(parent, template.content);
}

/**
 * @param {Node} parent
 * @param {Node} model
 */
function patchChildren(parent, model) {
    const wanted = [...model.childNodes];
    while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
    wanted.forEach((node, index) => {
        const own = parent.childNodes[index];
        if (!own) parent.appendChild(node);
        else if (own.nodeName !== node.nodeName) own.replaceWith(node);
        else if (own instanceof Element && node instanceof Element) patchElement(own, node);
        else if (own.nodeValue !== node.nodeValue) own.nodeValue = node.nodeValue;
    });
}

/**
 * @param {Element} own
 * @param {Element} model
 */
function patchElement(own, model) {
    for (const name of own.getAttributeNames()) {
        if (!model.hasAttribute(name)) own.removeAttribute(name);
    }
    for (const { name, value } of model.attributes) {
        if (own.getAttribute(name) !== value) own.setAttribute(name, value);
    }
    patchChildren(own, model);
}

/** A control that has been used no longer follows its attributes. */
function showValues() {
    /** @type {NodeListOf<HTMLInputElement>} */
    const controls = screenElement.querySelectorAll("input, textarea");
    for (const control of controls) {
        const text = control.dataset.text;
        if (text === undefined) control.checked = control.hasAttribute("checked");
        else if (control.value !== text) control.value = text;
    }
}

function checkEnd() {
    const body = awaitsEnd ? find("#scrolled") : null;
    if (body && body.scrollTop + body.clientHeight >= body.scrollHeight - 4) {
        awaitsEnd = false;
        tell({ kind: "end_shown" });
    }
}

// Input.

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function around(target, selector) {
    return target instanceof Element ? target.closest(selector) : null;
}

/** @param {EventTarget | null | undefined} target */
function controlOf(target) {
    const number = around(target ?? null, "[data-control]")?.dataset.control;
    return number === undefined ? null : Number(number);
}

function windowSize() {
    const { width, height } = screenElement.getBoundingClientRect();
    return { width, height, scale: devicePixelRatio };
}

/** @type {{slider: HTMLElement, pointer: number} | null} */
let sliding = null;

/** @param {PointerEvent} event */
function point(event) {
    const phase = event.type.replace("pointer", "");
    const isMouse = event.pointerType === "mouse";
    if (isMouse && phase !== "move" && event.button > 0) return;
    const finger = isMouse ? null : Math.abs(event.pointerId);
    const is_on_control = around(event.target, "button, label, .field, .slider") !== null;
    // A browser joins a frame's movements into one event. It gives them singly only to a secure page.
    const parts = isTracing && phase === "move" ? (event.getCoalescedEvents?.() ?? []) : [];
    for (const part of parts.length ? parts : [event]) {
        tell({ kind: "pointer", phase, finger, x: part.clientX, y: part.clientY, is_on_control }, part);
    }

    const slider = phase === "down" ? around(event.target, ".slider") : null;
    if (slider) sliding = { slider, pointer: event.pointerId };
    if (sliding?.pointer !== event.pointerId) return;
    const track = sliding.slider.querySelector(".track");
    if (track?.isConnected && phase !== "cancel") {
        const { left, right, width } = track.getBoundingClientRect();
        const along = getComputedStyle(track).direction === "rtl" ? right - event.clientX : event.clientX - left;
        tell({ kind: "slide", control: controlOf(sliding.slider.querySelector("input")), share: along / width }, event);
    }
    if (phase === "up" || phase === "cancel") sliding = null;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
    // These keys belong to an input method. Safari marks the last of them only by its old code.
    if (event.isComposing || event.keyCode === 229) return;
    const { key, code, shiftKey: shift, ctrlKey: control_key, altKey: alt, metaKey: meta, repeat: is_repeat } = event;
    const place = { control: controlOf(event.target), is_in_field: around(event.target, ".field") !== null };
    tell({ kind: "key", key, code, shift, control_key, alt, meta, is_repeat, ...place }, event);
}

/** @param {Event} event */
function takeInput(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.matches(".field")) tell({ kind: "type", text: input.value }, event);
    if (input.type === "range") {
        tell({ kind: "slide", control: controlOf(input), share: Number(input.value) / Number(input.max) }, event);
    }
}

/**
 * @param {string} kind
 * @returns {(event: Event) => void}
 */
function tellControl(kind) {
    return (event) => {
        const control = controlOf(event.target);
        if (control !== null) tell({ kind, control }, event);
    };
}

/**
 * A tab that has slept may have missed that another took its session over, so it looks first.
 * @param {News} news
 * @param {Event} event
 */
function tellOfTab(news, event) {
    tellStored();
    tell(news, event);
}

/**
 * Hides the page, and then takes no more news. Chromium still sends events to a tab that it is
 * closing, but may no longer store the rows that they cause. A page that comes back is reloaded.
 * @param {Event} event
 */
function leave(event) {
    tellOfTab({ kind: "visible", is_visible: false }, event);
    program = undefined;
}

function listen() {
    const on = addEventListener;
    for (const type of ["pointerup", "keydown", "click"]) on(type, wakeSpeaker, true);
    on("pointerdown", point);
    on("pointermove", point);
    on("pointerup", point);
    on("pointercancel", point);
    document.documentElement.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(event));
    on("keydown", pressKey);
    on("click", tellControl("click"));
    on("focusin", tellControl("reach"));
    on("input", takeInput);
    on("scroll", checkEnd, true);
    // A button that is pressed with the pointer does not take the focus from a field, nor take Enter.
    on("mousedown", (event) => around(event.target, "button") && event.preventDefault());
    on("contextmenu", (event) => around(event.target, ".trial") && event.preventDefault());
    on("resize", () => tell({ kind: "resized", ...windowSize() }));
    on("storage", tellStored);
    on("focus", (event) => tellOfTab({ kind: "focus", is_focused: true }, event));
    on("blur", (event) => tellOfTab({ kind: "focus", is_focused: false }, event));
    on("visibilitychange", (event) => tellOfTab({ kind: "visible", is_visible: !document.hidden }, event), true);
    on("pagehide", leave);
    on("pageshow", (event) => event.persisted && location.reload());
    on("beforeunload", (event) => isStranded && event.preventDefault());
}

// Opening.

function randomText() {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The smallest of a few steps of the clock. The search is bounded, because a clock may stand still. */
function clockStep() {
    const steps = [];
    let last = performance.now();
    for (let reading = 0; reading < 2_000_000 && steps.length < 4; reading++) {
        const now = performance.now();
        if (now > last) steps.push(now - last);
        last = now;
    }
    return steps.length ? Math.min(...steps) : 100;
}

async function open() {
    if (site.maySave?.() === false) return giveUp("framed");
    const opening = await site.open().catch(() => undefined);
    if (opening === undefined) return giveUp("unfit");
    if (opening === null) {
        giveUp("unreachable");
        setTimeout(open, 3000);
        return;
    }
    try {
        program = /** @type {Program} */ ((await WebAssembly.instantiate(opening.program)).instance.exports);
    } catch {
        return giveUp("unfit");
    }
    tell({
        kind: "open",
        link: opening.link,
        packaging: opening.packaging,
        language: document.documentElement.lang,
        tab: randomText(),
        spare_key: randomText(),
        entries: stored(),
        window: windowSize(),
        is_visible: !document.hidden,
        user_agent: navigator.userAgent,
        touch_points: navigator.maxTouchPoints,
        screen: [screen.width, screen.height],
        clock_step: clockStep(),
    });
    listen();
}

open();
