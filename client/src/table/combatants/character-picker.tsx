import type { JSX } from "preact";
import { Dialog, MenuItem } from "../../design/dialog.tsx";
import { Explained } from "../../design/explained.tsx";
import { type Seen, type Table, useTable } from "../table.ts";
import { Portrait } from "./portrait.tsx";

export function freeCharacters({ cast }: Table): Seen[] {
  return cast.value.filter(({ playable, controller }) => playable && controller === undefined);
}

export function CharacterPicker(): JSX.Element {
  const table = useTable();
  const free = freeCharacters(table);
  async function claim(target: string): Promise<void> {
    if (await table.run({ type: "claim", target })) table.show(target);
  }
  return (
    <Dialog title="Choose your character">
      {free.length === 0 && <p>They are all taken. The GM can give you one.</p>}
      {free.map((character) => (
        <MenuItem
          key={character.id}
          variant={undefined}
          class="menu-item character"
          onClick={() => claim(character.id)}
        >
          <Portrait combatant={character} allegiance={0} />
          <Explained name={character.name} text={character.side} />
        </MenuItem>
      ))}
    </Dialog>
  );
}
