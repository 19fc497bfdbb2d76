import { operatorFragment, type TunnelStatus } from "@affray/shared/protocol/operator";
import { adapters } from "../http/adapters.ts";
import { isWildcard, originOf, publicUrlOf } from "../http/addresses.ts";
import type { RunningServer } from "../server.ts";

/** A key from the environment is not printed, since such a server's output often goes to a log. */
export function startUpLines({ config, games, operatorKey, url, port }: RunningServer): string[] {
  const isKeyShown = operatorKey !== undefined && config.operatorKey === undefined;
  const { origin, reach } = publicUrlOf(config, port);
  const others = reach === "network" && isWildcard(config.host) ? adapters().slice(1) : [];
  const alone =
    "Only this machine can reach it. To let friends in, use Invite players, or start it with npm run share.";
  return [
    `Affray is ready: ${url}${isKeyShown ? `/${operatorFragment}${operatorKey}` : ""}`,
    ...(isKeyShown ? ["Keep that link to yourself: it opens every table here."] : []),
    ...(reach === "this-machine" ? (config.share ? [] : [alone]) : [`Others reach it at ${origin}`]),
    ...others.map(({ name, address }) => `  or, on ${name}, at ${originOf(address, port)}`),
    ...games.added.map(({ id, name }) => `Added the game ${name} (${id}).`),
    `Tables are kept in ${config.redisUrl ? "Redis" : config.dataFolder}`,
  ];
}

export function tunnelLine(status: TunnelStatus): string {
  switch (status.state) {
    case "off":
      return "The tunnel is closed.";
    case "missing":
      return `Sharing needs cloudflared, or Tailscale with Funnel set up. Run this, then start Affray in a new terminal:\n  ${status.install}`;
    case "starting":
      return "Opening a tunnel to the internet...";
    case "open":
      return `Shared on the internet at ${status.origin} by ${status.program}. Send your players the link in Invite players.`;
    case "retrying":
      return `The tunnel is down, and will be tried again. ${status.program}: ${status.fault}`;
  }
}
