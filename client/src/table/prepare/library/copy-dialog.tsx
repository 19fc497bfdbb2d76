import { type Link, parseLink } from "@affray/shared/protocol/links";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { RoomApi } from "../../../connection/http-api.ts";
import { RoomLibrary } from "../../../connection/room-library.ts";
import { closeDialog, Dialog } from "../../../design/dialog.tsx";
import { SelectField, TextField } from "../../../design/fields.tsx";
import { Form } from "../../../design/form.tsx";
import { knownTables } from "../../../home/known-tables.ts";
import { useTable } from "../../table.ts";
import { loadLibrary, type Report } from "./stored-library.ts";

const byLink = "link";

/** Adds the library of another of the GM's tables to this one's. */
export function CopyDialog({ onCopied }: { onCopied(report: Report): void }): JSX.Element {
  const table = useTable();
  const others = knownTables().filter(
    ({ holder, game, token }) => holder === "gm" && game === table.ruleset.name && token !== table.api.token,
  );
  const [chosen, setChosen] = useState(others[0]?.room ?? byLink);
  const [link, setLink] = useState("");

  async function copy(): Promise<Refusal | undefined> {
    const source: Pick<Link, "room" | "token"> | undefined =
      others.find(({ room }) => room === chosen) ?? parseLink(link.trim());
    if (!source) return refuse("invalid", "That is not a table's link. Paste the whole of it, with its # and token.");
    // The link may have been made when this server had another address.
    const file = await new RoomLibrary(new RoomApi({ ...source, origin: location.origin })).file();
    const report = isRefusal(file) ? { outcome: file } : await loadLibrary(table, file);
    if (isRefusal(report.outcome)) return report.outcome;
    onCopied(report);
  }

  const choices = [
    ...others.map(({ room, name }) => ({ value: room, label: name })),
    { value: byLink, label: "Another, by its link" },
  ];
  return (
    <Dialog title="Copy from another table">
      <Form action="Copy its library" onSubmit={copy} onDone={closeDialog}>
        {others.length > 0 && <SelectField label="Table" value={chosen} choices={choices} onChange={setChosen} />}
        {chosen === byLink && (
          <TextField
            label="Your GM link to it"
            hint={`A ${table.ruleset.name} table on this server. From another server, save its library as a file.`}
            value={link}
            onChange={setLink}
          />
        )}
      </Form>
    </Dialog>
  );
}
