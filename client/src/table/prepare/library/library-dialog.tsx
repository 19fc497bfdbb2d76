import { fieldsOf, type Values } from "@affray/shared/forms/fields";
import {
  type Contents,
  checkCreature,
  type KeptCreature,
  type Library,
  libraryLists,
} from "@affray/shared/forms/library";
import { sayGains, unmetNeeds } from "@affray/shared/forms/needs";
import { isRefusal } from "@affray/shared/refusal";
import { BookmarkPlus, Copy, Download, FolderOpen, Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { closeAllDialogs, Dialog, openDialog } from "../../../design/dialog.tsx";
import { TextField } from "../../../design/fields.tsx";
import { Loading } from "../../../design/loading.tsx";
import { saveFile } from "../../../design/saving.ts";
import { toast } from "../../../design/toasts.tsx";
import { useTable } from "../../table.ts";
import { chooseEntrance, needsEntrance } from "../arrival-tool.tsx";
import { confirmFirst } from "../confirmation.tsx";
import { gistOf } from "../editor/field-grid.tsx";
import { sayAbility } from "../editor/sayers.ts";
import { FileButton } from "../file-picker.tsx";
import { OutcomeLine } from "../outcome.tsx";
import { spawn } from "../spawning.ts";
import { Thumbnail } from "../thumbnail.tsx";
import { CopyDialog } from "./copy-dialog.tsx";
import { joinFiles } from "./joined-files.ts";
import {
  libraryAt,
  loadLibrary,
  type Report,
  removeFromLibrary,
  storeCombatants,
  useLoadedLibrary,
} from "./stored-library.ts";

const fewEnoughToScan = 8;
/** Each row may fetch a picture, so a long list is searched, not scrolled. */
const mostListed = 100;

export function LibraryDialog(): JSX.Element {
  const library = useLoadedLibrary();
  return (
    <Dialog title="Library" shape="wide">
      <p class="muted">This table keeps your creatures, weapons and abilities. Only you see them.</p>
      <Loading of={library} waiting="Reading the library…">
        {(loaded) => <Shelves library={loaded} />}
      </Loading>
    </Dialog>
  );
}

function Shelves({ library }: { library: Library }): JSX.Element {
  const table = useTable();
  const { ruleset } = table;
  const [{ outcome, notes = [] }, setReport] = useState<Partial<Report>>({});
  const [search, setSearch] = useState("");
  const found = <Kept extends Values>(list: Kept[]): Kept[] =>
    list.filter(({ name }) => String(name).toLowerCase().includes(search.trim().toLowerCase()));
  const noMatch = search.trim() === "" ? undefined : "None by that name.";
  const size = libraryLists.reduce((sum, list) => sum + library[list].length, 0);

  async function add(creature: KeptCreature): Promise<void> {
    if (creature.playable && needsEntrance(table)) return bringIn(creature);
    const gains = sayGains(unmetNeeds(table.settings.value, [creature]));
    const names = await spawn(table, creature);
    if (isRefusal(names)) setReport({ outcome: names });
    else setReport({ outcome: `${names} is on the board${creature.hidden ? ", hidden" : ""}.`, notes: gains });
  }

  async function bringIn(creature: KeptCreature): Promise<void> {
    closeAllDialogs();
    const near = await chooseEntrance(table);
    const names = near && (await spawn(table, creature, { near }));
    if (isRefusal(names)) toast(names.error.message);
  }

  function removal(list: keyof Contents, kept: Values): JSX.Element {
    const confirm = (): void =>
      confirmFirst({
        title: `Remove ${kept.name}?`,
        consequence: "It leaves this table's library. Boards, other tables and saved files keep their copies.",
        action: "Remove",
        onConfirm: () => removeFromLibrary(table, list, kept),
      });
    return <Button variant="quiet" icon={Trash2} label={`Remove ${kept.name}`} onClick={confirm} />;
  }

  async function load(first: File, onProgress: (share: number) => void, others: File[]): Promise<void> {
    const file = await joinFiles([first, ...others], "library");
    setReport(isRefusal(file) ? { outcome: file } : await loadLibrary(table, file, { onProgress }));
  }

  async function save(): Promise<void> {
    const file = await libraryAt(table).file();
    if (isRefusal(file)) setReport({ outcome: file });
    else saveFile(file, `${ruleset.id}-library`, "json");
  }
  const keepCombatants = async (): Promise<void> =>
    setReport({ outcome: await storeCombatants(table, table.combatants.value) });

  return (
    <>
      <div class="row">
        <Button icon={BookmarkPlus} disabled={table.combatants.value.length === 0} onClick={keepCombatants}>
          Keep everyone on this board
        </Button>
        <Button icon={Copy} onClick={() => openDialog(<CopyDialog onCopied={setReport} />)}>
          Copy from another table
        </Button>
        <FileButton icon={FolderOpen} label="Load a file" accept=".json,application/json" multiple onFile={load} />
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
        {found(library.creatures).map((kept, index) => (
          <CreatureRow key={index} kept={kept} onAdd={() => add(kept)}>
            {removal("creatures", kept)}
          </CreatureRow>
        ))}
      </LibrarySection>
      <LibrarySection
        title="Weapons"
        whenEmpty={noMatch ?? "None yet. The bookmark beside a weapon in the editor keeps it here."}
      >
        {found(library.weapons).map((kept, index) => (
          <li key={index}>
            <Entry name={String(kept.name)} gist={String(kept.profile)} />
            {removal("weapons", kept)}
          </li>
        ))}
      </LibrarySection>
      <LibrarySection
        title="Abilities"
        whenEmpty={noMatch ?? "None yet. The bookmark beside an ability in the editor keeps it here."}
      >
        {found(library.abilities).map((kept, index) => (
          <li key={index}>
            <Entry
              name={String(kept.name)}
              gist={sayAbility(kept, { conditions: table.settings.value.conditions }) ?? ""}
            />
            {removal("abilities", kept)}
          </li>
        ))}
      </LibrarySection>
    </>
  );
}

function CreatureRow(props: { kept: KeptCreature; onAdd(): void; children: ComponentChildren }): JSX.Element {
  const { kept, onAdd, children } = props;
  const table = useTable();
  const [ruleset, settings] = [table.ruleset, table.settings.value];
  const fault = useMemo(() => checkCreature({ ruleset, settings }, kept)?.error.message, [kept, ruleset, settings]);
  const gist = [
    ...(kept.hidden ? ["Hidden"] : []),
    ...kept.weapons.map(({ name }) => name),
    gistOf(fieldsOf(ruleset.sheetSchema), kept.sheet),
  ];
  return (
    <li>
      <Thumbnail picture={kept.picture} alt="" />
      <Entry name={kept.name} fault={fault} gist={gist.join(" · ")} />
      <Button icon={Plus} label={`Add ${kept.name}`} disabled={fault !== undefined} onClick={onAdd}>
        Add
      </Button>
      {children}
    </li>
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
      {children.length > 0 ? (
        <ul class="prepare-list">{children.slice(0, mostListed)}</ul>
      ) : (
        <p class="muted">{whenEmpty}</p>
      )}
      {children.length > mostListed && <p class="muted">{children.length - mostListed} more. Find them by name.</p>}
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
