import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { newDataFolder } from "./disk.ts";
import type { Question, Reading } from "./probe.ts";

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const programs = {
  affray: [pathOf("../../../dist/server/affray.js"), "serve"],
  emptyRoom: [pathOf("../../dist/empty-room-server.js")],
  boardgameIo: [pathOf("../../dist/boardgame-server.js")],
} as const;
export type ServerName = keyof typeof programs;

let built: Promise<unknown> | undefined;

/** The baselines run as Affray does: built JavaScript under plain `node`. */
function buildPrograms(): Promise<unknown> {
  built ??= build({
    entryPoints: ["probe.ts", "../baselines/empty-room-server.ts", "../baselines/boardgame-server.ts"].map(pathOf),
    entryNames: "[name]",
    outdir: pathOf("../../dist"),
    bundle: true,
    packages: "external",
    alias: { "@affray/shared": pathOf("../../../shared/src") },
    format: "esm",
    platform: "node",
  });
  return built;
}

/** The next `{reply}` of a child process. It throws if the process ends first. */
export function replyOf<T>(child: ChildProcess): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error("A process of the benchmark stopped before its time."));
    function hear({ reply }: { reply?: T }): void {
      // Colyseus sends its own "ready" to a parent process.
      if (reply === undefined) return;
      child.off("exit", fail).off("message", hear);
      resolve(reply);
    }
    child.once("exit", fail).on("message", hear);
  });
}

export async function stopProcess(child: ChildProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

/** A server in a process of its own, on a free port of this machine. */
export interface ProbedServer {
  origin: string;
  ask(question: Question): Promise<Reading>;
}

/** Runs a server for as long as `work` takes. */
export async function withServer<T>(
  name: ServerName,
  work: (server: ProbedServer) => Promise<T>,
  dataFolder = newDataFolder(),
  environment: Record<string, string> = {},
): Promise<T> {
  await buildPrograms();
  const [program, ...args] = programs[name];
  const child = fork(program, args, {
    execArgv: ["--expose-gc", "--import", pathToFileURL(pathOf("../../dist/probe.js")).href],
    env: { NODE_ENV: "production", PORT: "0", AFFRAY_DATA: dataFolder, AFFRAY_RATE_LIMITS: "off", ...environment },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  function ask(question: Question): Promise<Reading> {
    child.send(question);
    return replyOf(child);
  }
  try {
    return await work({ origin: await originOf(child, name), ask });
  } finally {
    await stopProcess(child);
  }
}

function originOf(child: ChildProcess, name: ServerName): Promise<string> {
  return new Promise((resolve, reject) => {
    child.once("exit", () => reject(new Error(`The ${name} server did not start.`)));
    if (!child.stdout) return;
    createInterface(child.stdout).on("line", (line) => {
      const [, origin] = /is ready: (http:\/\/[^/\s]+)/.exec(line) ?? [];
      if (origin) resolve(origin);
      else if (line.startsWith("{")) console.error(line);
    });
  });
}
