import { rosterTemplate } from "@affray/shared/forms/roster-template";
import type { ImportAnswer } from "@affray/shared/protocol/uploads";
import { concerning, isRefusal, type Refusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { closeDialog, Dialog } from "../../../design/dialog.tsx";
import { saveFile } from "../../../design/saving.ts";
import { useTable } from "../../table.ts";
import { FileDrop } from "../file-picker.tsx";
import { type Outcome, OutcomeLine } from "../outcome.tsx";
import { filesOf, importOnce } from "../uploading.ts";
import { joinFiles } from "./joined-files.ts";

function outcomeOf(answer: ImportAnswer | Refusal): Outcome {
  if (isRefusal(answer))
    return answer.error.code === "unavailable" ? answer : concerning("Nothing was imported", answer);
  const added = answer.entry.changes.filter(({ collection }) => collection === "combatants");
  return `Added ${plural(added.length, "combatant")}. Drag them into place.`;
}

export function RosterDialog(): JSX.Element {
  const table = useTable();
  const { ruleset } = table;
  const isD20 = ruleset.saves?.sides === 20;
  const [answer, setAnswer] = useState<ImportAnswer | Refusal>();
  const done = isRefusal(answer) ? undefined : answer;
  async function upload(first: File, onProgress: (share: number) => void, others: File[]): Promise<void> {
    setAnswer(undefined);
    table.tool.value = undefined;
    const file = await joinFiles([first, ...others], "roster");
    setAnswer(
      isRefusal(file)
        ? file
        : await importOnce(table, file, (options) => filesOf(table).importRoster(file, { ...options, onProgress })),
    );
  }
  const saveTemplate = (): void =>
    saveFile(new Blob([rosterTemplate(ruleset)], { type: "text/csv" }), `${ruleset.id}-roster`, "csv");
  return (
    <Dialog title="Import a roster">
      <p>
        One row for each kind of combatant, with its <code>name</code>, <code>side</code> and <code>count</code>, its
        sheet and its weapons. The template has every column for {ruleset.name}.
      </p>
      {isD20 && (
        <p>
          Or bring Pathfinder 2e creatures from Foundry: right-click each actor there, choose <b>Export Data</b>, and
          choose all the files here at once.
        </p>
      )}
      <FileDrop label="Choose a roster file" multiple={isD20} onFile={upload}>
        {isD20
          ? "A spreadsheet saved as CSV, a library file, or creatures from Foundry"
          : "A spreadsheet saved as CSV, or a library file"}
      </FileDrop>
      <OutcomeLine outcome={answer && outcomeOf(answer)} notes={done?.notes ?? []} />
      <div class="form-actions">
        <Button icon={Download} onClick={saveTemplate}>
          Download the template
        </Button>
        {done && (
          <Button variant="primary" onClick={closeDialog}>
            Done
          </Button>
        )}
      </div>
    </Dialog>
  );
}
