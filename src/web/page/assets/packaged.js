// The site of a packaged page. Its files are inside the HTML, or else lie beside it.

{
    /** @param {string} name */
    const read = async (name) => {
        const inside = document.getElementById(name)?.textContent;
        const response = await fetch(inside ? `data:;base64,${inside}` : name).catch(() => null);
        return response?.ok ? response.arrayBuffer().catch(() => null) : null;
    };

    /** @param {ArrayBuffer} bytes */
    const unpack = (bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));

    /** Whether this page has any sandbox, from a frame around it or from a header. A sandbox forbids this assignment. */
    function isSandboxed() {
        if (window === top && !location.protocol.startsWith("http")) return false;
        try {
            const { domain } = document;
            document.domain = domain;
            return false;
        } catch {
            return true;
        }
    }

    /** Whether the sandbox comes from frames that all allow downloads. Another site's frame cannot be read. */
    function framesAllowDownloads() {
        const sandboxes = [];
        for (let inner = /** @type {Window} */ (window); inner !== top; inner = inner.parent) {
            const frame = /** @type {HTMLIFrameElement | null} */ (inner.frameElement);
            if (!frame) return false;
            if (frame.hasAttribute("sandbox")) sandboxes.push(frame.sandbox);
        }
        return sandboxes.length > 0 && sandboxes.every((sandbox) => sandbox.contains("allow-downloads"));
    }

    globalThis.site = {
        maySave: () => !isSandboxed() || framesAllowDownloads(),

        async open() {
            const [program, bundle] = await Promise.all([read("program.bin"), read("bundle.bin")]);
            if (!program || !bundle) return null;
            return {
                program: await unpack(program).arrayBuffer(),
                link: history.state?.link || location.search.slice(1),
                packaging: { bundle: await unpack(bundle).text(), is_test_run: false, utc_offset: -Math.round(new Date().getTimezoneOffset()) },
            };
        },

        medium: (sha256) => read(`media/${sha256}`),

        // The page has answered the request itself.
        post: async (_, body) => body,

        // The address is left as it is. A typed ID then neither reaches the site, nor is passed on with a copied link.
        showLink: (link) => history.replaceState({ link }, ""),
    };
}
