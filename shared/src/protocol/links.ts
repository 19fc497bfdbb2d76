/** What a link opens: the table (as GM, player or spectator, by its token), the form for a new seat, or the overlay. */
export type LinkKind = "table" | "join" | "overlay";

export interface Link {
  origin: string;
  kind: LinkKind;
  room: string;
  token: string;
}

/** The token sits in the fragment, which a browser never sends to a server. */
export function formatLink({ origin, kind, room, token }: Link): string {
  return `${origin}/${kind}/${room}#${token}`;
}

export function parseLink(text: string): Link | undefined {
  const pattern = /^(https?:\/\/[^/?#\s]+)\/(table|join|overlay)\/([\w-]+)\/?(?:\?[^#]*)?#([\w-]+)$/;
  const [, origin, kind, room, token] = pattern.exec(text.trim()) ?? [];
  if (!origin || !room || !token) return undefined;
  return { origin, kind: kind === "join" || kind === "overlay" ? kind : "table", room, token };
}
