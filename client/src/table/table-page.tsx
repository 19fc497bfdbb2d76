import type { Link } from "@affray/shared/protocol/links";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { isPassing } from "../connection/http-api.ts";
import { joinTable } from "../connection/table-connection.ts";
import { useLoaded } from "../design/loading.tsx";
import { Notice } from "../design/notice.tsx";
import { reloadOnceServed } from "../design/page-code.ts";
import { rememberTable, takeLink } from "../home/known-tables.ts";
import { followNextLink } from "../home/next-link.ts";
import { alertWhenWanted } from "./alerts/alerts.ts";
import { openNewHandouts } from "./handouts/handouts.tsx";
import { loadPrepare } from "./layout/gm-module.ts";
import { TableLayout } from "./layout/table-layout.tsx";
import { ImageSource } from "./room-image.ts";
import { loadRuleset, noPageFor } from "./ruleset-loader.ts";
import { Table, TableContext } from "./table.ts";

async function sitDown(link: Link | undefined): Promise<Table | Refusal> {
  if (!link)
    return refuse(
      "invalid",
      "This browser has no seat here. Open your whole link, or the invite link to pick your name.",
    );
  const connection = await joinTable(link);
  if (isRefusal(connection)) return connection;
  const ruleset = await loadRuleset(connection.view.ruleset).catch(reloadOnceServed);
  if (!ruleset) return refuse("conflict", noPageFor(connection.view.ruleset));

  const table = new Table(connection, ruleset);
  const { member } = table;
  const seat = member.role === "player" ? member.name : { gm: "GM", spectator: "Spectator" }[member.role];
  const holder = member.role === "player" ? member.seat : member.role;
  const { room, token } = link;
  const name = computed(() => table.view.value.name);
  effect(() => rememberTable({ room, token, name: name.value, game: ruleset.name, seat, holder }));
  effect(() => {
    document.title = `${table.myTurn.value ? "▶ Your turn · " : ""}${name.value} · Affray`;
  });
  alertWhenWanted(table);
  openNewHandouts(table);
  for (const event of ["online", "offline"]) addEventListener(event, () => connection.reconnect());
  addEventListener("beforeunload", (event) => {
    if (table.status.value !== "ended" && table.unanswered.value > 0) event.preventDefault();
  });
  const gm = table.isGm ? await loadPrepare().catch(reloadOnceServed) : undefined;
  // A browser that blocks its storage has no library to move.
  void Promise.allSettled([gm?.moveBrowserLibrary(table, room)]);
  return table;
}

export default function TablePage({ room }: { room: string }): JSX.Element {
  const [table] = useLoaded(() => sitDown(takeLink("table", room)), [room]);
  if (!table) return <Joining />;
  if (isRefusal(table)) return <TurnedAway room={room} refusal={table} />;
  if (table.status.value === "ended" && table.connection.ending)
    return <TurnedAway room={room} refusal={table.connection.ending} />;
  return (
    <TableContext.Provider value={table}>
      <ImageSource.Provider value={table.api}>
        <TableLayout />
      </ImageSource.Provider>
    </TableContext.Provider>
  );
}

function Joining(): JSX.Element {
  return (
    <main class="notice">
      <p class="muted" role="status">
        Opening the table…
      </p>
    </main>
  );
}

function TurnedAway({ room, refusal }: { room: string; refusal: Refusal }): JSX.Element {
  useEffect(() => {
    const link = refusal.error.code === "unauthorized" && takeLink("table", room);
    if (link) followNextLink(link);
  }, [refusal, room]);
  const isWaiting = isPassing(refusal);
  return (
    <Notice
      title={
        isWaiting
          ? "Waiting for the server"
          : refusal.error.code === "conflict"
            ? "This table cannot be opened"
            : "This link does not open a table"
      }
    >
      <p>{refusal.error.message}</p>
      {isWaiting && <p class="muted">This page keeps trying by itself.</p>}
      {refusal.error.code === "unauthorized" && (
        <p class="muted">To get your seat back, open the invite link and pick your name.</p>
      )}
    </Notice>
  );
}
