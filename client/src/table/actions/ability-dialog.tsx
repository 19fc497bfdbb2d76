import { turnOf } from "@affray/shared/preview/rehearsal";
import { isOnlyText } from "@affray/shared/protocol/abilities";
import { recordOf } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { TextField } from "../../design/fields.tsx";
import { namesOn } from "../combatants/resources.ts";
import { isNarrow } from "../layout/narrow-screen.ts";
import { AbilityRow } from "../sheet/ability-row.tsx";
import { type Seen, useTable } from "../table.ts";
import { abilityTool } from "./ability-tool.tsx";

/** All that a combatant can use, when the action bar has no room for it. */
export function AbilityDialog({ actor: opened }: { actor: Seen }): JSX.Element {
  const table = useTable();
  const [typed, setTyped] = useState("");
  const knowledge = table.knowledge.value;
  const actor = { ...opened, ...recordOf(table.view.value.combatants, opened.id) };
  const previews = useMemo(() => turnOf(knowledge, opened.id)?.abilities ?? [], [knowledge, opened]);
  const names = namesOn(actor, table.ruleset, table.settings.value);
  const sought = typed.trim().toLowerCase();
  const found = (actor.abilities ?? [])
    .filter(({ name, tags = [] }) => [name, ...tags].some((word) => word.toLowerCase().includes(sought)))
    .toSorted((a, b) => Number(isOnlyText(a)) - Number(isOnlyText(b)) || a.name.localeCompare(b.name))
    .flatMap((ability) => previews.filter(({ id }) => id === ability.id).map((preview) => ({ ability, preview })));
  return (
    <Dialog title={`${actor.name}'s abilities`} {...(isNarrow.value && { shape: "bottom" })}>
      <TextField label="Find by name or tag" value={typed} onChange={setTyped} />
      <ul class="ability-choices">
        {found.length === 0 && <li class="muted">Nothing has that name or tag.</li>}
        {found.map(({ ability, preview }) => {
          const take = (): void => {
            closeDialog();
            table.cursor.value = actor.at;
            table.tool.value = abilityTool(table, actor, ability, preview);
          };
          return (
            <li key={ability.id}>
              <AbilityRow owner={actor} ability={ability} names={names} />
              <Button
                label={`Use ${ability.name}`}
                whyNot={preview.refusal?.error.message}
                despite={{ label: table.isGm ? "Aim anyway" : "Aim, then ask the GM", accept: take }}
                onClick={take}
              >
                Use
              </Button>
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
