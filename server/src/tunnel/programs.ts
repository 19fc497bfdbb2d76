import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { promisify } from "node:util";
import which from "which";
import { z } from "zod";

/** How to run a maker's own tunnel program, and what its lines of output mean. */
export interface TunnelProgram {
  name: "tailscale" | "cloudflared";
  path: string;
  argsFor(target: string): string[];
  address: RegExp;
  connected: RegExp;
  /** For a program that says when it has lost its connection and is trying to get it back. */
  disconnected?: RegExp;
}

const funnelAddress = /^https:\/\/[\w.-]+(:\d+)?(?=\/?\s*$)/;

/** Without `--bg`, a funnel lasts only as long as its command. */
const tailscale: Omit<TunnelProgram, "path"> = {
  name: "tailscale",
  argsFor: (target) => ["funnel", target],
  address: funnelAddress,
  connected: funnelAddress,
};

const cloudflared: Omit<TunnelProgram, "path"> = {
  name: "cloudflared",
  // A named tunnel's config file would outrank the target, and some versions use only UDP unless told `auto`.
  argsFor: (target) => ["tunnel", "--config", devNull, "--no-autoupdate", "--protocol", "auto", "--url", target],
  // Its errors name the service that hands out addresses.
  address: /https:\/\/(?!api\.)[a-z\d-]+\.trycloudflare\.com/,
  connected: /Registered tunnel connection/,
  disconnected: /Retrying connection in/,
};

const tailscaleStatusSchema = z.object({
  BackendState: z.literal("Running"),
  Self: z.object({ CapMap: z.record(z.string(), z.unknown()).nullish(), Capabilities: z.array(z.string()).nullish() }),
});

/** Where Funnel is not set up, its command waits for someone to do that in a browser. */
async function canFunnel(path: string): Promise<boolean> {
  try {
    const { stdout } = await promisify(execFile)(path, ["status", "--json", "--peers=false"], { timeout: 10_000 });
    const { CapMap, Capabilities } = tailscaleStatusSchema.parse(JSON.parse(stdout)).Self;
    const granted = [...Object.keys(CapMap ?? {}), ...(Capabilities ?? [])];
    return granted.includes("https") && granted.includes("funnel");
  } catch {
    return false;
  }
}

/** Those on the PATH that are ready for use. Funnel comes first, since its address lasts. */
export async function findPrograms(): Promise<TunnelProgram[]> {
  const [funnel, quick] = await Promise.all([tailscale, cloudflared].map(({ name }) => which(name, { nothrow: true })));
  return [
    ...(funnel && (await canFunnel(funnel)) ? [{ ...tailscale, path: funnel }] : []),
    ...(quick ? [{ ...cloudflared, path: quick }] : []),
  ];
}

const releaseArchitectures: Record<string, string> = { x64: "amd64", ia32: "386" };

/** The command that installs cloudflared, which needs no account. */
export function installLine(platform: string = process.platform, arch: string = process.arch): string {
  if (platform === "win32") return "winget install --id Cloudflare.cloudflared";
  if (platform === "darwin") return "brew install cloudflared";
  const file = `cloudflared-linux-${releaseArchitectures[arch] ?? arch}`;
  const release = `https://github.com/cloudflare/cloudflared/releases/latest/download/${file}`;
  return `sudo curl -fL ${release} -o /usr/local/bin/cloudflared && sudo chmod +x /usr/local/bin/cloudflared`;
}
