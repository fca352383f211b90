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

    globalThis.site = {
        maySave() {
            if (window === top) return true;
            const frame = /** @type {HTMLIFrameElement | null} */ (frameElement);
            if (frame) return !frame.hasAttribute("sandbox") || frame.sandbox.contains("allow-downloads");
            // What another site's frame allows cannot be read. This assignment fails if it has any sandbox.
            try {
                document.domain = location.hostname;
                return true;
            } catch {
                return false;
            }
        },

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
