// A sound output that plays to nowhere. Without one, Firefox holds every sound back.

import { spawn } from "node:child_process";
import fs from "node:fs";

import { until } from "./lab.js";

/** Starts PulseAudio in the lab's folder. Returns its process, and the environment in which a browser finds it. */
export async function startSound(test, lab) {
    const socket = lab.path("pulse.socket");
    // A sink that can rewind takes up to 2 s to begin a stream.
    const modules = ["module-null-sink norewinds=1", `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
    const args = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", ...modules.flatMap((module) => ["-L", module])];
    const server = spawn("pulseaudio", args, { env: { ...lab.environment, XDG_RUNTIME_DIR: lab.folder }, stdio: "ignore" });
    test.after(() => server.kill("SIGKILL"));
    await until("PulseAudio", () => fs.existsSync(socket));
    return { server, env: { ...process.env, PULSE_SERVER: `unix:${socket}` } };
}
