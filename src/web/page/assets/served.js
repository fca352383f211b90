// The site of a page that `hanoi serve` has sent.

{
    const REQUEST_TIMEOUT_MS = 20_000;
    /** A browser finishes a request for a closed page only if all such requests are under 64 kB. */
    const MAX_KEPT_ALIVE = 20_000;

    /** @param {string} address */
    const fetchBytes = (address) =>
        fetch(address)
            .then((response) => (response.ok ? response.arrayBuffer() : null))
            .catch(() => null);

    globalThis.site = {
        async open() {
            const program = await fetchBytes(/** @type {HTMLLinkElement} */ (document.getElementById("program")).href);
            return program && { program, link: location.search.slice(1) };
        },

        medium: (sha256) => fetchBytes(`media/${sha256}`),

        async post(path, body) {
            const patience = new AbortController();
            const timeout = setTimeout(() => patience.abort(), REQUEST_TIMEOUT_MS);
            const headers = { "Content-Type": "application/json" };
            const keepalive = body.length < MAX_KEPT_ALIVE;
            return fetch(path, { method: "POST", headers, body, keepalive, signal: patience.signal })
                .then((response) => response.text())
                .finally(() => clearTimeout(timeout));
        },

        showLink(parameters) {
            const firstAddress = history.state?.firstAddress ?? location.href;
            history.replaceState({ firstAddress }, "", parameters ? `?${parameters}` : firstAddress);
        },
    };
}
