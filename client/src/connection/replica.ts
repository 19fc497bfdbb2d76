import type { LogEntry } from "@affray/shared/protocol/log";
import type { SettingsView, WallView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { RoomApi } from "./http-api.ts";

/** What a viewer knows that is not in the room's state: the walls, the settings, and how far its log has come. */
export class Replica {
  /** The last entry taken in. */
  seq: number;
  /** Replaced, never changed in place. */
  walls: ReadonlyMap<string, WallView>;
  settings: SettingsView;

  /** What is fetched may be newer than `seq`. Changes are whole records, so taking them in again does no harm. */
  static async fetch(api: RoomApi, seq: number): Promise<Replica | Refusal> {
    const [walls, settings] = await Promise.all([api.walls(), api.settings()]);
    if (isRefusal(walls)) return walls;
    if (isRefusal(settings)) return settings;
    return new Replica(seq, new Map(walls.walls.map(({ id, ...wall }) => [id, wall])), settings.settings);
  }

  private constructor(seq: number, walls: ReadonlyMap<string, WallView>, settings: SettingsView) {
    this.seq = seq;
    this.walls = walls;
    this.settings = settings;
  }

  /** The entries that it has not taken in, up to `seq` at least. */
  async missed(api: RoomApi, seq: number): Promise<LogEntry[] | Refusal> {
    return this.seq < seq ? api.wholeLog(this.seq) : [];
  }

  takeIn({ seq, changes }: LogEntry): void {
    this.seq = seq;
    let walls: Map<string, WallView> | undefined;
    for (const change of changes) {
      if (change.collection === "settings") this.settings = change.value;
      if (change.collection !== "walls") continue;
      walls ??= new Map(this.walls);
      if (change.value) walls.set(change.id, change.value);
      else walls.delete(change.id);
    }
    this.walls = walls ?? this.walls;
  }
}
