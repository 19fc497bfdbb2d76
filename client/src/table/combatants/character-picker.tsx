import { isHelper } from "@affray/shared/protocol/helper-seats";
import { Undo2, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { Dialog, MenuItem } from "../../design/dialog.tsx";
import { Explained } from "../../design/explained.tsx";
import { mayMakeCharacter, openEditor } from "../sheet/own-character.tsx";
import { type Seen, type Table, useTable } from "../table.ts";
import { Portrait } from "./portrait.tsx";

/** Of one under fog, a player knows only the name. */
export function freeCharacters({ combatants, view, isGm, member }: Table): (Seen | Pick<Seen, "id" | "name">)[] {
  if (member.role === "player" && isHelper(member.seat)) return [];
  const inView = combatants.value.filter(({ playable, controller, hidden }) => playable && !controller && !hidden);
  return isGm ? inView : [...inView, ...(view.value.freeUnderFog ?? [])];
}

/** A player picks one character. Picking another gives the first back, and it is for the GM to hand out more. */
export function CharacterPicker(): JSX.Element {
  const table = useTable();
  const free = freeCharacters(table);
  const own = table.combatants.value.filter((each) => each.playable && table.controls(each));
  const held = own.find(({ id }) => id === table.actor.value?.id) ?? own[0];
  async function claim(target: string): Promise<void> {
    if (await table.run({ type: "claim", target, instead: held?.id })) table.show(target);
  }
  return (
    <Dialog title="Choose your character">
      {free.length === 0 && <p>No character is free. The GM can give you one.</p>}
      {free.length > 0 && held && <p class="muted">Choosing another gives {held.name} back.</p>}
      {free.map((character) => (
        <MenuItem
          key={character.id}
          variant={undefined}
          class="menu-item character"
          onClick={() => claim(character.id)}
        >
          {"at" in character && <Portrait combatant={character} allegiance={0} />}
          <Explained name={character.name} text={"at" in character ? character.side : "Not in sight yet"} />
        </MenuItem>
      ))}
      {mayMakeCharacter(table) && (
        <MenuItem icon={UserPlus} onClick={() => openEditor()}>
          Make your own
        </MenuItem>
      )}
      {own.map(({ id, name }) => (
        <MenuItem key={id} icon={Undo2} onClick={() => table.run({ type: "release", target: id })}>
          Give back {name}
        </MenuItem>
      ))}
    </Dialog>
  );
}
