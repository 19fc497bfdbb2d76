import type { WallsAnswer } from "@affray/shared/protocol/calls";
import type { LogEntry } from "@affray/shared/protocol/log";
import type { SettingsView, View } from "@affray/shared/protocol/view";
import { type Moment, momentAfter } from "@affray/shared/recap/timeline";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";
import { unreachable } from "./transfer.ts";

/** All that a viewer knows of a table, as of the entry `view.seq`. */
export interface Replica extends Moment {
  settings: SettingsView;
}

/** A replica, and the entries that bring it up to date. */
export interface Backlog {
  replica: Replica;
  missed: LogEntry[];
}

export function replicaAfter(replica: Replica, entry: LogEntry): Replica {
  const settings = entry.changes.find((change) => change.collection === "settings")?.value ?? replica.settings;
  return { ...momentAfter(replica, entry), settings };
}

/** The way from what a viewer knew, if anything, to the view that a new socket began with. */
export async function fetchBacklog(api: RoomApi, known: Replica | undefined, view: View): Promise<Backlog | Refusal> {
  // A server restored from a backup can be behind what we have seen.
  if (!known || known.view.seq > view.seq) return fetchPresent(api, view);
  if (known.view.seq === view.seq) return { replica: { ...known, view }, missed: [] };
  const log = await api.wholeLog(known.view.seq);
  if (isRefusal(log)) return log;
  const replica = log[0]?.seq === known.view.seq + 1 ? known : await fetchOpening(api);
  if (isRefusal(replica)) return replica;
  const missed = log.filter(({ seq }) => seq > replica.view.seq && seq <= view.seq);
  return replica.view.seq + missed.length === view.seq ? { replica, missed } : unreachable;
}

/** What is fetched may be newer than the view. Changes are whole records, so taking them in again does no harm. */
async function fetchPresent(api: RoomApi, view: View): Promise<Backlog | Refusal> {
  const [walls, settings] = await Promise.all([api.walls(), api.settings()]);
  if (isRefusal(walls)) return walls;
  if (isRefusal(settings)) return settings;
  return { replica: { view, walls: wallsById(walls.walls), settings: settings.settings }, missed: [] };
}

/** Where the log now starts, once old history has been dropped. */
async function fetchOpening(api: RoomApi): Promise<Replica | Refusal> {
  const opening = await api.opening();
  return isRefusal(opening) ? opening : { ...opening, walls: wallsById(opening.walls) };
}

function wallsById(walls: WallsAnswer["walls"]): Replica["walls"] {
  return new Map(walls.map(({ id, ...wall }) => [id, wall]));
}
