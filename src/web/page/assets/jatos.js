// Adds JATOS to the site of a packaged page. package/mod.rs describes the requests.

{
    const packaged = site;
    const COUNTS = "hanoi_lab";

    // JATOS's script can wait for ever: for one of its own files that did not load, or for a socket that a proxy holds up.
    const SOCKET_PATIENCE_MS = 6000;
    const PATIENCE_MS = 15_000;

    globalThis.WebSocket = class extends WebSocket {
        /** @param {ConstructorParameters<typeof WebSocket>} parts */
        constructor(...parts) {
            super(...parts);
            setTimeout(() => this.readyState === this.CONNECTING && this.close(), SOCKET_PATIENCE_MS);
        }
    };

    /** @param {PromiseLike<unknown>} promise */
    const inTime = (promise) => Promise.race([promise, new Promise((_, fail) => setTimeout(fail, PATIENCE_MS))]);

    /**
     * The latest piece, unless it has failed. The script is given no other until it has dealt with this one.
     * @type {{piece: string, sent: Promise<unknown>} | null}
     */
    let latest = null;

    /** @param {string} piece */
    const append = async (piece) => {
        if (latest?.piece !== piece) {
            if (latest) await inTime(latest.sent);
            latest = { piece, sent: Promise.resolve(jatos.appendResultData(piece)) };
            latest.sent.catch(() => (latest = null));
        }
        await inTime(latest.sent);
        return "";
    };

    /** @param {{seen: string, counts: unknown}} change */
    const count = async ({ seen, counts }) => {
        const present = () => JSON.stringify(jatos.batchSession.get(COUNTS) ?? {});
        if (present() !== seen) return present();
        try {
            await jatos.batchSession.add(`/${COUNTS}`, counts);
            return "counted";
        } catch {
            // Somebody else may have been first. Waits of different lengths keep a class from colliding again.
            await new Promise((resolve) => setTimeout(resolve, 50 + 250 * Math.random()));
            return present();
        }
    };

    globalThis.site = {
        ...packaged,
        maySave: undefined,

        async open() {
            const opening = await packaged.open();
            const isLoaded = await inTime(new Promise((resolve) => jatos.onLoad(() => resolve(true)))).catch(() => false);
            // JATOS's script does not try again once it has failed, and without it the link's ID is unknown.
            if (!isLoaded || !jatos.urlQueryParameters) {
                setTimeout(() => location.reload(), 2500);
                return null;
            }
            if (!opening?.packaging) return null;
            opening.packaging.is_test_run = jatos.workerType === "Jatos";
            return { ...opening, link: history.state?.link || String(new URLSearchParams(jatos.urlQueryParameters)) };
        },

        post(path, body) {
            if (path === "count") return count(JSON.parse(body));
            return path === "append" ? append(body) : packaged.post(path, body);
        },

        async endRun(isCompleted) {
            await inTime(jatos.endStudyWithoutRedirect(isCompleted));
        },
    };
}
