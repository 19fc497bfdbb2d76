import { isHelper } from "@affray/shared/protocol/helper-seats";
import { isRefusal } from "@affray/shared/refusal";
import { Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { Prose } from "../../design/long-text.tsx";
import { fetchCode } from "../../design/page-code.ts";
import { toast } from "../../design/toasts.tsx";
import { loadPrepare, prepare } from "../layout/gm-module.ts";
import { type Seen, type Table, useTable } from "../table.ts";

/** For that combatant, or for a new one. */
export async function openEditor(id?: string): Promise<void> {
  const code = prepare.value ?? (await fetchCode(loadPrepare));
  if (isRefusal(code)) toast(code.error.message);
  else code.editCombatant(id);
}

/** Whether this is a player who may put a combatant on the board now. */
export function mayMakeCharacter(table: Table): boolean {
  const { playersAdd, playersEdit } = table.settings.value;
  const hasOne = table.combatants.value.some((each) => table.controls(each) && each.status !== "dead");
  return table.member.role === "player" && !isHelper(table.member.seat) && (playersAdd || (playersEdit && !hasOne));
}

/** The foot of a sheet: its notes, and its player's way to edit it. */
export function OwnCharacter({ combatant }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  return (
    <>
      {combatant.notes && (
        <section aria-label="Notes">
          <h3 class="eyebrow">Notes</h3>
          <Prose text={combatant.notes} />
        </section>
      )}
      {!table.isGm && table.controls(combatant) && table.settings.value.playersEdit && (
        <Button icon={Pencil} onClick={() => openEditor(combatant.id)}>
          Edit your character
        </Button>
      )}
    </>
  );
}
