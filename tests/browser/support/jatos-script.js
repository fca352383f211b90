// The stand-in's jatos.js. It has only what the page uses, and it fails in the ways that JATOS's
// own script does. It waits far less between tries, so that a test's outage can be short.

{
    const RETRIES = 5;
    const RETRY_WAIT_MS = 60;

    let queue = Promise.resolve();
    let batch = null;

    async function ask(path, body) {
        const response = await fetch(path, { method: "POST", body });
        if (!response.ok) throw new Error(`${path} was refused`);
        return response.json();
    }

    /** A request whose reply is lost is sent again, although it has arrived. */
    async function insist(path, body) {
        for (let retries = 0; retries < RETRIES; retries++) {
            try {
                return await ask(path, body);
            } catch {
                await new Promise((resolve) => setTimeout(resolve, RETRY_WAIT_MS));
            }
        }
        return ask(path, body);
    }

    /** Requests go out in turn. One that is given up holds back no other, not even the end of the run. */
    function send(path, body) {
        const sent = queue.then(() => insist(path, body));
        queue = sent.catch(() => jatos.givenUp++);
        return sent;
    }

    async function load() {
        Object.assign(jatos, await insist("run"));
        batch = await ask("batch");
    }

    const jatos = {
        /** This count is for tests, and JATOS has nothing like it. */
        givenUp: 0,

        onLoad: (callback) => void loaded.then(callback),
        appendResultData: (text) => send("append", text),
        endStudyWithoutRedirect: (isSuccessful) => send("end", JSON.stringify(isSuccessful)),

        batchSession: {
            get: (name) => structuredClone(batch?.data[name]),

            async add(path, value) {
                if (!batch) throw new Error("the batch session is not open");
                batch = await ask("batch", JSON.stringify({ version: batch.version, name: path.slice(1), value }));
                if (batch.isRefused) throw new Error("the batch session has changed");
            },
        },
    };
    globalThis.jatos = jatos;

    // The page is told that the script has loaded, even if that has failed.
    const loaded = load().catch(() => {});
}
