import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { ListedTable } from "@affray/shared/protocol/operator";
import { isRefusal } from "@affray/shared/refusal";
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../design/button.tsx";
import { formatSize } from "../design/file-size.ts";
import { Pending, useLoaded } from "../design/loading.tsx";
import { toast } from "../design/toasts.tsx";
import { forgetTable, type KnownTable, knownTables, pathTo, rememberTable } from "./known-tables.ts";
import { enter } from "./new-table.tsx";
import { gmLinkTo, operatorKey, serverTables } from "./operator.ts";

const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

/** For the operator, every table on the server; and for anyone, the other seats that this browser has held. */
export function TableLists({ rulesets }: { rulesets: readonly Ruleset[] }): JSX.Element {
  const [isOperator] = useState(operatorKey() !== undefined);
  const [loaded] = useLoaded(async () => (isOperator ? serverTables() : []), []);
  const listed = Array.isArray(loaded) ? loaded : [];
  const names = new Map<string | null, string>(rulesets.map(({ id, name }) => [id, name]));
  if (isOperator && !loaded) return <Pending refusal={undefined} waiting="Listing this server's tables…" />;
  return (
    <>
      {isRefusal(loaded) && loaded.error.code === "unauthorized" ? (
        <p class="note">That is not this server's key. Open the link that it printed when it last started.</p>
      ) : (
        isRefusal(loaded) && <Pending refusal={loaded} waiting="" />
      )}
      {listed.length > 0 && (
        <TableList title="Tables on this server">
          {listed.map((table) => (
            <ServerTable key={table.id} {...table} game={names.get(table.ruleset) ?? table.ruleset} />
          ))}
        </TableList>
      )}
      <KnownTables besides={new Set(listed.map(({ id }) => id))} />
    </>
  );
}

function TableList({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="stack" aria-label={title}>
      <h2 class="eyebrow">{title}</h2>
      <ul class="known-tables">{children}</ul>
    </section>
  );
}

function ServerTable({ id, name, game, players, bytes, playedAt }: ListedTable & { game: string | null }): JSX.Element {
  async function open(): Promise<void> {
    const refusal = enter(await gmLinkTo(id));
    if (!refusal) return;
    // A full disk cannot store a new link, and the one that this browser holds needs nothing stored.
    const held = knownTables().find(({ room, holder }) => room === id && holder === "gm");
    if (held) location.assign(pathTo(held));
    else toast(refusal.error.message);
  }
  return (
    <li>
      <div class="grow">
        <strong class="truncated">{name}</strong>
        <span class="muted">
          {[game, formatSize(bytes), playedAt && dates.format(playedAt)].filter(Boolean).join(" · ")}
        </span>
        <span class="muted truncated">{players.join(", ") || "No players yet"}</span>
      </div>
      <Button label={`Open as GM: ${name}`} onClick={open}>
        Open as GM
      </Button>
    </li>
  );
}

function KnownTables({ besides }: { besides: ReadonlySet<string> }): JSX.Element | null {
  const [known, setKnown] = useState(knownTables);
  const tables = known.filter(({ room, holder }) => holder !== "gm" || !besides.has(room));
  if (tables.length === 0) return null;
  function forget(table: KnownTable): void {
    forgetTable(table);
    setKnown(knownTables());
    toast(`This browser has forgotten its link to ${table.name}.`, {
      label: "Undo",
      accept() {
        rememberTable(table);
        setKnown(knownTables());
      },
    });
  }
  return (
    <TableList title="Your tables">
      {tables.map((table) => (
        <li key={table.token}>
          <a class="grow" href={pathTo(table)}>
            <strong class="truncated">{table.name}</strong>
            <span class="muted truncated">
              {table.seat} · {table.game} · {dates.format(table.openedAt)}
            </span>
          </a>
          <Button variant="quiet" icon={X} label={`Forget ${table.name}`} onClick={() => forget(table)} />
        </li>
      ))}
    </TableList>
  );
}
