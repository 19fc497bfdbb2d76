import { attempt } from "@affray/shared/engine/attempt";
import { readCommand } from "@affray/shared/engine/dispatch";
import { predictState } from "@affray/shared/preview/predicted-table";
import { stage } from "@affray/shared/preview/rehearsal";
import type { CommandOf } from "@affray/shared/protocol/commands";
import { isRefusal } from "@affray/shared/refusal";
import { confirmFirst } from "../prepare/confirmation.tsx";
import type { Seen, Table } from "../table.ts";

export function hasSilentDamage({ pools = {}, conditions }: Seen): boolean {
  return (
    Object.values(pools).some(({ apparent }) => apparent) || Object.values(conditions).some(({ secret }) => secret)
  );
}

function fells({ knowledge, member }: Table, combatant: Seen, command: CommandOf<"set">): boolean {
  const play = stage(predictState(knowledge.value), knowledge.value, command);
  const parsed = readCommand(play.setup.registry, command);
  if (isRefusal(parsed) || attempt(play, member, parsed)) return false;
  const { status } = play.current(combatant);
  return status !== "up" && status !== combatant.status;
}

/** The GM's correction. It keeps silent damage secret, and asks first where a fall would make that known. */
export async function correct(
  table: Table,
  combatant: Seen,
  change: Pick<CommandOf<"set">, "pools" | "status">,
): Promise<unknown> {
  const command = { type: "set", target: combatant.id, keepSecrets: true, ...change } as const;
  if (!hasSilentDamage(combatant) || !fells(table, combatant, command)) return table.run(command);
  confirmFirst({
    title: `Show ${combatant.name}'s silent damage?`,
    consequence: `With this ${combatant.name} falls, and the players learn of all that was suffered in silence.`,
    action: "Go ahead",
    onConfirm: () => table.send(command),
  });
}
