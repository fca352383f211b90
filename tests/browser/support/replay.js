// Gives the page's WebAssembly each line of a file as news, and prints the rows that it logs.

import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

const file = path.join(import.meta.dirname, "../../../src/web/page/assets/page.wasm.gz");
const program = (await WebAssembly.instantiate(zlib.gunzipSync(fs.readFileSync(file)))).instance.exports;

let rows = "";
for (const line of fs.readFileSync(process.argv[2], "utf8").split("\n")) {
    const news = Buffer.from(line);
    const room = program.lend(news.length);
    news.copy(Buffer.from(program.memory.buffer), room);
    const start = program.answer();
    const memory = Buffer.from(program.memory.buffer);
    const commands = JSON.parse(memory.toString("utf8", start, memory.indexOf(0, start)));
    for (const [name, value] of commands.store) {
        if (name.startsWith("hanoi:rows:")) rows += value ?? "";
    }
}
process.stdout.write(rows);
