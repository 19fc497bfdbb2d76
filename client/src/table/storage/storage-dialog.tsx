import "../../design/progress.css";
import type { Storage } from "@affray/shared/protocol/storage";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { RoomStorage } from "../../connection/room-storage.ts";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog, openDialog } from "../../design/dialog.tsx";
import { SelectField } from "../../design/fields.tsx";
import { formatSize } from "../../design/file-size.ts";
import { Form } from "../../design/form.tsx";
import { Loading, useLoaded } from "../../design/loading.tsx";
import { useTable } from "../table.ts";
import { exportTable } from "./exporting.ts";

const dayMs = 24 * 60 * 60_000;

const ages = [
  { value: "30", label: "Older than 30 days" },
  { value: "7", label: "Older than a week" },
  { value: "1", label: "Older than a day" },
  { value: "0", label: "All of it" },
];

export function StorageDialog(): JSX.Element {
  const { api } = useTable();
  const calls = new RoomStorage(api);
  const [storage, setStorage] = useLoaded(() => calls.read(), [api]);
  function confirm(props: DropProps): void {
    async function drop(): Promise<Storage | Refusal> {
      const answer = await props.drop();
      if (!isRefusal(answer)) setStorage(answer);
      return answer;
    }
    openDialog(<DropDialog {...props} drop={drop} />);
  }
  return (
    <Dialog title="Storage">
      <Loading of={storage} waiting="Measuring…">
        {(known) => (
          <>
            <Use {...known} />
            <Images storage={known} calls={calls} confirm={confirm} />
            <History storage={known} calls={calls} confirm={confirm} />
          </>
        )}
      </Loading>
    </Dialog>
  );
}

function Use({ used, limit, isNearlyFull }: Storage): JSX.Element {
  return (
    <section class="stack">
      <p role="status">
        <strong>
          {formatSize(used)} of {formatSize(limit)} used.
        </strong>{" "}
        {isNearlyFull && "A full table takes nothing new, though you can still undo and remove things."}
      </p>
      <progress
        class={`progress ${isNearlyFull ? "alarming" : ""}`}
        aria-label="Storage used"
        value={used}
        max={limit}
      />
    </section>
  );
}

interface SectionProps {
  storage: Storage;
  calls: RoomStorage;
  confirm(props: DropProps): void;
}

function Images({ storage: { images, unusedImages }, calls, confirm }: SectionProps): JSX.Element {
  const unused = plural(unusedImages.count, "unused image");
  const ask = (): void =>
    confirm({
      title: `Drop ${unused}?`,
      consequence: "If undo brings back a scene or a combatant that had one, it comes without its picture.",
      drop: () => calls.dropUnusedImages(),
    });
  return (
    <section class="stack">
      <h3 class="eyebrow">Maps and pictures: {formatSize(images)}</h3>
      <div class="row">
        <p class="grow">
          {unusedImages.count > 0 ? `${unused}, ${formatSize(unusedImages.bytes)}.` : "None is unused."}
        </p>
        <Button whyNot={unusedImages.count > 0 ? undefined : "No image is unused."} onClick={ask}>
          Drop unused images
        </Button>
      </div>
    </section>
  );
}

function History({ storage: { used, images, historySince }, calls, confirm }: SectionProps): JSX.Element {
  const { log } = useTable();
  const [chosen, setChosen] = useState<string>();
  const timeOf = (days: string): number | undefined => (days === "0" ? undefined : Date.now() - Number(days) * dayMs);
  const choices = ages.filter(({ value }) => (historySince ?? Infinity) < (timeOf(value) ?? Infinity));
  const age = choices.find(({ value }) => value === chosen) ?? choices[0];
  const ask = (days: string): void =>
    confirm({
      title: days === "0" ? "Drop all history?" : `Drop history older than ${plural(Number(days), "day")}?`,
      consequence:
        "It leaves everyone's log, Replay and Recap for good, and cannot be undone. The board stays as it is.",
      drop: () => calls.dropHistory(timeOf(days)).finally(() => log.reload()),
    });
  return (
    <section class="stack">
      <h3 class="eyebrow">Board and history: {formatSize(used - images)}</h3>
      {age && historySince !== null ? (
        <>
          <SelectField
            label="History to drop"
            hint={`It goes back to ${new Date(historySince).toLocaleDateString(undefined, { dateStyle: "long" })}.`}
            value={age.value}
            choices={choices}
            onChange={setChosen}
          />
          <div class="form-actions">
            <Button onClick={() => ask(age.value)}>Drop history</Button>
          </div>
        </>
      ) : (
        <p>There is no history to drop.</p>
      )}
    </section>
  );
}

interface DropProps {
  title: string;
  consequence: string;
  drop(): Promise<Storage | Refusal>;
}

function DropDialog({ title, consequence, drop }: DropProps): JSX.Element {
  const table = useTable();
  const [note, setNote] = useState("An export keeps it all, and can be imported as a table of its own.");
  const [isExporting, setExporting] = useState(false);
  async function save(): Promise<void> {
    setExporting(true);
    setNote("Gathering the table…");
    setNote((await exportTable(table))?.error.message ?? "Exported.");
    setExporting(false);
  }
  const buttons = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button icon={Download} disabled={isExporting} onClick={save}>
        Export first
      </Button>
    </>
  );
  const submit = () => (isExporting ? refuse("conflict", "Wait for the export to finish.") : drop());
  return (
    <Dialog title={title}>
      <Form action="Drop for good" onSubmit={submit} onDone={closeDialog} buttons={buttons}>
        <p>{consequence}</p>
        <p class="muted" role="status">
          {note}
        </p>
      </Form>
    </Dialog>
  );
}
