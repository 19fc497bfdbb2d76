import { fieldsOf } from "@affray/shared/forms/fields";
import { type Contents, checkCreature, type KeptCreature } from "@affray/shared/forms/library";
import { isSameJson } from "@affray/shared/protocol/plain-json";
import { isRefusal } from "@affray/shared/refusal";
import { BookmarkPlus, Download, FolderOpen, Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { Dialog } from "../../../design/dialog.tsx";
import { TextField } from "../../../design/fields.tsx";
import { saveFile } from "../../../design/saving.ts";
import { useTable } from "../../table.ts";
import { confirmFirst } from "../confirmation.tsx";
import { gistOf } from "../editor/field-grid.tsx";
import { FileButton } from "../file-picker.tsx";
import { type Outcome, OutcomeLine } from "../outcome.tsx";
import { spawn } from "../spawning.ts";
import { changeLibrary, loadLibrary, shelveCombatants, uploadKeptPicture, useLibrary } from "./stored-library.ts";

const fewEnoughToScan = 8;

export function LibraryDialog(): JSX.Element {
  const table = useTable();
  const { ruleset } = table;
  const library = useLibrary();
  const [{ outcome, notes = [] }, setReport] = useState<{ outcome?: Outcome; notes?: string[] }>({});
  const settings = table.settings.value;
  const faults = useMemo(
    () => new Map(library.creatures.map((kept) => [kept, checkCreature({ ruleset, settings }, kept)?.error.message])),
    [library, ruleset, settings],
  );
  const [search, setSearch] = useState("");
  const matches = ({ name }: { name?: unknown }): boolean =>
    String(name).toLowerCase().includes(search.trim().toLowerCase());
  const noMatch = search.trim() === "" ? undefined : "None by that name.";
  const size = library.creatures.length + library.weapons.length;

  async function add({ picture, ...creature }: KeptCreature): Promise<void> {
    const uploaded = picture === undefined ? undefined : await uploadKeptPicture(table, picture);
    const names = isRefusal(uploaded) ? uploaded : await spawn(table, { ...creature, picture: uploaded?.id });
    setReport({ outcome: isRefusal(names) ? names : `${names} is on the board${creature.hidden ? ", hidden" : ""}.` });
  }

  function discard(list: keyof Contents, kept: { name?: unknown }): void {
    confirmFirst({
      title: `Remove ${kept.name}?`,
      consequence: "It leaves this browser's library. Boards and saved files keep their copies.",
      action: "Remove",
      onConfirm: () =>
        changeLibrary(table, (stored) => ({
          ...stored,
          [list]: stored[list].filter((each) => !isSameJson(each, kept)),
        })),
    });
  }

  const save = (): void =>
    saveFile(
      new Blob([JSON.stringify(library, null, 2)], { type: "application/json" }),
      `${ruleset.id}-library`,
      "json",
    );
  const keepCombatants = async (): Promise<void> =>
    setReport({ outcome: await shelveCombatants(table, table.combatants.value) });

  return (
    <Dialog title="Library" shape="wide">
      <p class="muted">
        This browser keeps your creatures and weapons for every {ruleset.name} table. Save them as a file to take them
        to another device.
      </p>
      <div class="row">
        <Button icon={BookmarkPlus} disabled={table.combatants.value.length === 0} onClick={keepCombatants}>
          Keep everyone on this board
        </Button>
        <FileButton
          icon={FolderOpen}
          label="Load a file"
          accept=".json,application/json"
          onFile={async (file) => setReport(await loadLibrary(table, file))}
        />
        <Button icon={Download} disabled={size === 0} onClick={save}>
          Save as a file
        </Button>
      </div>
      <OutcomeLine {...{ outcome, notes }} />
      {(size > fewEnoughToScan || search !== "") && <TextField label="Find" value={search} onChange={setSearch} />}
      <LibrarySection
        title="Creatures"
        whenEmpty={noMatch ?? "None yet. The bookmark on a combatant's sheet keeps it here."}
      >
        {library.creatures.filter(matches).map((kept, index) => (
          <li key={index}>
            {kept.picture && <img class="prepare-picture" src={kept.picture} alt="" />}
            <Entry
              name={kept.name}
              fault={faults.get(kept)}
              gist={[
                ...(kept.hidden ? ["Hidden"] : []),
                ...kept.weapons.map(({ name }) => name),
                gistOf(fieldsOf(ruleset.sheetSchema), kept.sheet),
              ].join(" · ")}
            />
            <Button
              icon={Plus}
              label={`Add ${kept.name}`}
              disabled={faults.get(kept) !== undefined}
              onClick={() => add(kept)}
            >
              Add
            </Button>
            <Button
              variant="quiet"
              icon={Trash2}
              label={`Remove ${kept.name}`}
              onClick={() => discard("creatures", kept)}
            />
          </li>
        ))}
      </LibrarySection>
      <LibrarySection
        title="Weapons"
        whenEmpty={noMatch ?? "None yet. The bookmark beside a weapon in the editor keeps it here."}
      >
        {library.weapons.filter(matches).map((kept, index) => (
          <li key={index}>
            <Entry name={String(kept.name)} gist={String(kept.profile)} />
            <Button
              variant="quiet"
              icon={Trash2}
              label={`Remove ${kept.name}`}
              onClick={() => discard("weapons", kept)}
            />
          </li>
        ))}
      </LibrarySection>
    </Dialog>
  );
}

function LibrarySection({
  title,
  whenEmpty,
  children,
}: {
  title: string;
  whenEmpty: string;
  children: ComponentChildren[];
}): JSX.Element {
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      {children.length > 0 ? <ul class="prepare-list">{children}</ul> : <p class="muted">{whenEmpty}</p>}
    </section>
  );
}

function Entry({ name, gist, fault }: { name: string; gist: string; fault?: string | undefined }): JSX.Element {
  return (
    <div class="grow">
      <p class="truncated">
        <strong>{name}</strong>
      </p>
      <p class="muted truncated">{gist}</p>
      {fault && <p class="fault">Not for this table as it is. {fault}</p>}
    </div>
  );
}
