// Runs a tunnel program, and ends it when the server lets go. A server that is killed outright cannot do so itself.
import { spawn } from "node:child_process";

/** The program may be a wrapper, so its children go too: by their group, or on Windows by this process's job. */
function endAll(): void {
  process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
}

const [program = "", ...args] = process.argv.slice(2);
spawn(program, args, { stdio: ["ignore", "inherit", "inherit"], windowsHide: true })
  .once("exit", endAll)
  .once("error", ({ message }) => process.stderr.write(`${message}\n`, endAll));
process.stdin.once("close", endAll).resume();
process.once("SIGTERM", endAll);
