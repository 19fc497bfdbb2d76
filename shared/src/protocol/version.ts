import { type Refusal, refuse } from "../refusal.ts";

/** Raised only by a change that would break a working client. New calls, commands and fields do not raise it. */
export const protocolVersion = 1;

export const protocolHeader = "affray-protocol";

/** A caller that names no version is served. */
export function checkProtocol(claimed: string | undefined): Refusal | undefined {
  if (claimed === undefined || claimed === String(protocolVersion)) return undefined;
  if (!/^[1-9]\d{0,8}$/.test(claimed))
    return refuse("invalid", `"Affray-Protocol" must be a whole number; this server speaks ${protocolVersion}.`);
  const remedy = Number(claimed) > protocolVersion ? "The server needs updating" : "Reload or update the client";
  return refuse("invalid", `This client speaks protocol ${claimed}, and the server ${protocolVersion}. ${remedy}.`);
}
