import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { workerScript } from "../installation.ts";
import type { TunnelProgram } from "./programs.ts";

/** cloudflared never gives up by itself, even on an address that Cloudflare has dropped while a laptop slept. */
const connectingMs = 90_000;
const faultLength = 300;

export interface RunListener {
  signal: AbortSignal;
  /** With nothing while the connection is lost. */
  onAddress(origin: string | undefined): void;
}

/** Runs a tunnel to `target` until it ends, and gives the program's last words. */
export function runProgram(
  program: TunnelProgram,
  target: string,
  { signal, onAddress }: RunListener,
): Promise<string> {
  const script = fileURLToPath(workerScript("tunnel-keeper"));
  const keeper = spawn(process.execPath, [script, program.path, ...program.argsFor(target)], {
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const end = (): void => void keeper.stdin.destroy();
  signal.addEventListener("abort", end);

  let origin: string | undefined;
  let lastLines: string[] = [];
  let deadline: NodeJS.Timeout | undefined = setTimeout(end, connectingMs);
  function read(output: string): void {
    const line = stripVTControlCharacters(output)
      .replace(/\p{Cc}/gu, " ")
      .trim();
    if (line) lastLines = [...lastLines.slice(-2), line];
    origin ??= program.address.exec(line)?.[0];
    if (deadline && origin && program.connected.test(line)) {
      clearTimeout(deadline);
      deadline = undefined;
      lastLines = [];
      onAddress(new URL(origin).origin);
    } else if (!deadline && program.disconnected?.test(line)) {
      deadline = setTimeout(end, connectingMs);
      onAddress(undefined);
    }
  }
  for (const stream of [keeper.stdout, keeper.stderr]) createInterface(stream).on("line", read);
  keeper.once("error", ({ message }) => read(message));

  return new Promise((resolve) => {
    keeper.once("close", () => {
      clearTimeout(deadline);
      signal.removeEventListener("abort", end);
      resolve(lastLines.join(" ").slice(-faultLength) || "It gave no reason.");
    });
  });
}
