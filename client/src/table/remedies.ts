import type { Member } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import type { Refusal, RefusalCode } from "@affray/shared/refusal";

interface Remedy {
  label: string;
  command: Command;
}

const waivable: readonly RefusalCode[] = [
  "not-your-turn",
  "cannot-act",
  "no-actions",
  "out-of-range",
  "no-line-of-sight",
];

/** The way past a refusal that the GM can waive: the GM forces the command, and a player asks. */
export function remedyFor({ role }: Member, command: Command, { error }: Refusal): Remedy | undefined {
  const isAnAction = "actor" in command && !["endTurn", "delay", "respond"].includes(command.type);
  if (!isAnAction || command.force || !waivable.includes(error.code)) return undefined;
  if (role === "gm") return { label: "Do it anyway", command: { ...command, force: true } };
  return { label: "Ask the GM", command: { type: "ask", command } };
}
