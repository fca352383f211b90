// A network between the browser and the server, which a test can break.

import { once } from "node:events";
import http from "node:http";

export class Network {
    /** "whole", "down", or "deaf", in which requests arrive and their replies are lost. */
    state = "whole";
    lostReplies = 0;

    /** Starts passing requests on to a server. Returns the link that leads through this network. */
    async leadTo(test, link) {
        const proxy = http.createServer((request, response) => {
            const drop = () => request.socket.destroy();
            if (this.state === "down") return drop();
            const { method, headers } = request;
            const onward = http.request(new URL(request.url, link), { method, headers, agent: false }, (reply) => {
                if (this.state === "deaf") {
                    this.lostReplies++;
                    reply.resume();
                    return drop();
                }
                reply.on("error", drop).pipe(response.writeHead(reply.statusCode, reply.headers));
            });
            request.pipe(onward.on("error", drop));
        });
        await once(proxy.listen(0, "127.0.0.1"), "listening");
        test.after(() => proxy.close().closeAllConnections());
        return `http://127.0.0.1:${proxy.address().port}/`;
    }
}
