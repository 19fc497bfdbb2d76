import { footprintAt, overlap, type Square } from "@affray/shared/board/square";
import type { Point } from "@affray/shared/board/walls";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { Knowledge } from "@affray/shared/preview/predicted-table";
import type { Attendance, Member } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import type { LogEntry } from "@affray/shared/protocol/log";
import {
  type CombatantView,
  recordOf,
  type SceneView,
  type SettingsView,
  type View,
  type WallView,
} from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { blankScene } from "@affray/shared/state/records";
import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { RoomApi } from "../connection/http-api.ts";
import type { ConnectionStatus, TableConnection } from "../connection/table-connection.ts";
import { tabMemory } from "../design/storage.ts";
import { dismissToast, toast } from "../design/toasts.tsx";
import type { BoardTool } from "./board/board-tool.ts";
import { isInRiderSpot, riderSpotsOf } from "./board/crowding.ts";
import { heightOf } from "./combatants/looks.ts";
import { Logbook } from "./log/logbook.ts";
import type { RealDice } from "./real-dice.ts";
import { remedyFor } from "./remedies.ts";

export type Seen = CombatantView & { id: string };

/** One member's place at a table, as signals: what the server has said, and what this window is looking at. */
export class Table {
  readonly connection: TableConnection;
  readonly ruleset: Ruleset;
  readonly api: RoomApi;
  readonly member: Member;
  readonly isGm: boolean;
  readonly log: Logbook;

  readonly view: Signal<View>;
  readonly walls: Signal<ReadonlyMap<string, WallView>>;
  readonly settings: Signal<SettingsView>;
  readonly attendance: Signal<Attendance>;
  readonly status: Signal<ConnectionStatus>;

  /** The ids last chosen. `selected` holds those of them that are still on the board. */
  readonly selection = signal<readonly string[]>([]);
  /** With none, the board selects and drags combatants. */
  readonly tool = signal<BoardTool | undefined>(undefined);
  /** The keyboard's square. Setting it also brings that square into view. */
  readonly cursor = signal<Square | undefined>(undefined);
  readonly realDice = signal<RealDice | undefined>(undefined);
  /** How many commands have had no answer yet. */
  readonly unanswered = signal(0);
  readonly #visitedScene = signal<string | undefined>(undefined);

  /** The id of the scene on this window's board. Only the GM's can differ from the live one. */
  readonly scene: ReadonlySignal<string> = computed(() => {
    const { scenes, scene } = this.view.value;
    const visited = this.#visitedScene.value;
    return visited !== undefined && recordOf(scenes, visited) ? visited : scene;
  });

  readonly board: ReadonlySignal<SceneView> = computed(
    () =>
      recordOf(this.view.value.scenes, this.scene.value) ?? {
        ...blankScene,
        name: "",
        image: undefined,
        ...this.view.value.board,
      },
  );

  readonly mayEnterDice: ReadonlySignal<boolean> = computed(
    () => this.isGm || (this.member.role === "player" && this.settings.value.playerRolls),
  );

  /** The combatants on this window's board. */
  readonly combatants: ReadonlySignal<Seen[]> = computed(() =>
    Object.entries(this.view.value.combatants)
      .filter(([, { scene }]) => scene === this.scene.value)
      .map(([id, combatant]) => ({ ...combatant, id })),
  );

  readonly selected: ReadonlySignal<Seen[]> = computed(() =>
    this.combatants.value.filter(({ id }) => this.selection.value.includes(id)),
  );

  /** Whom the action bar is for. A player keeps their own while they look at someone else. */
  readonly actor: ReadonlySignal<Seen | undefined> = computed(() => {
    const [first, second] = this.selected.value;
    if (second) return undefined;
    if (first && this.controls(first)) return first;
    const own = this.combatants.value.filter((each) => this.controls(each));
    return own.find(({ id }) => id === this.view.value.turn) ?? (this.isGm ? undefined : own[0]);
  });

  /** The combatant whose turn it is, if it is this member's to play. */
  readonly myTurn: ReadonlySignal<CombatantView | undefined> = computed(() => {
    const current = recordOf(this.view.value.combatants, this.view.value.turn);
    return current && (this.isGm ? current.controller === undefined : this.controls(current)) ? current : undefined;
  });

  readonly knowledge: ReadonlySignal<Knowledge> = computed(() => ({
    ruleset: this.ruleset,
    member: this.member,
    view: this.view.value,
    walls: this.walls.value,
    settings: this.settings.value,
  }));

  constructor(connection: TableConnection, ruleset: Ruleset) {
    this.connection = connection;
    this.ruleset = ruleset;
    this.api = connection.api;
    this.member = connection.member;
    this.isGm = connection.member.role === "gm";
    this.log = new Logbook(connection);
    this.view = signal(connection.view);
    this.walls = signal(connection.walls);
    this.settings = signal(connection.settings);
    this.attendance = signal(connection.attendance);
    this.status = signal(connection.status);
    connection.on("change", () => batch(() => this.#catchUp()));
    connection.on("status", (status) => {
      this.status.value = status;
    });
    if (this.isGm) {
      const key = `affray:scene:${this.api.url}`;
      this.lookAt(tabMemory.get(key));
      effect(() => tabMemory.set(key, this.#visitedScene.value));
    }
    this.scene.subscribe(() => this.#leaveScene());
    if (connection.view.turn !== null && this.myTurn.value) this.selection.value = [connection.view.turn];
  }

  controls({ controller }: CombatantView): boolean {
    return this.isGm || (this.member.role === "player" && controller === this.member.seat);
  }

  /** Whoever is on top at a square. A rider counts only for a `point` on its own small token. */
  combatantAt(square: Square, point?: Point): Seen | undefined {
    const riderSpots = riderSpotsOf(this.combatants.value);
    return this.combatants.value
      .filter((each) => {
        const riderSpot = riderSpots.get(each.id);
        return riderSpot ? point && isInRiderSpot(riderSpot, point) : overlap(each, footprintAt(square));
      })
      .sort((a, b) => heightOf(a) - heightOf(b))
      .at(-1);
  }

  /** GM: shows another scene in this window alone. With none, the window follows the live scene. */
  lookAt(scene: string | undefined): void {
    this.#visitedScene.value = scene === this.view.value.scene ? undefined : scene;
  }

  /** Selects one combatant and brings it into view. */
  show(id: string): void {
    this.#stopAiming();
    this.selection.value = [id];
    this.cursor.value = this.combatants.value.find((each) => each.id === id)?.at ?? this.cursor.value;
  }

  /** The command as it is sent: on the scene that this window shows, unless it names another. */
  onScene<Sent extends Command>(command: Sent): Sent {
    const scene = this.scene.value;
    return scene === this.view.value.scene ? command : { scene, ...command };
  }

  /** For a form, which shows the refusal itself. */
  async send(command: Command): Promise<LogEntry | Refusal> {
    const faces = this.mayEnterDice.value ? this.realDice.value : undefined;
    this.unanswered.value++;
    const answer = await this.connection.send(this.onScene(faces?.putOn(this.ruleset, command) ?? command));
    this.unanswered.value--;
    if (!isRefusal(answer) && this.realDice.value?.areSpentBy(answer)) this.realDice.value = undefined;
    return answer;
  }

  /** Sends a command, and shows a refusal as a toast with whatever can be done about it. */
  async run(command: Command): Promise<LogEntry | undefined> {
    dismissToast();
    const answer = await this.send(command);
    if (!isRefusal(answer)) return answer;
    const remedy = remedyFor(this.member, command, answer);
    toast(answer.error.message, remedy && { label: remedy.label, accept: () => this.#insist(remedy.command) });
    return undefined;
  }

  /** A refusal leaves the weapon in hand for another try, which is now not needed. */
  #insist(command: Command): void {
    this.#stopAiming();
    void this.run(command);
  }

  /** What was in hand, or on offer, was meant for the board that has gone. */
  #leaveScene(): void {
    this.tool.value = undefined;
    dismissToast();
  }

  #stopAiming(): void {
    if (this.tool.value?.isForOneTurn) this.tool.value = undefined;
  }

  #catchUp(): void {
    const { view, walls, settings, attendance } = this.connection;
    const [before, hadActor] = [this.view.value, this.actor.value !== undefined];
    this.view.value = view;
    this.walls.value = walls;
    this.settings.value = settings;
    this.attendance.value = attendance;
    if (view.scene !== before.scene) {
      this.lookAt(undefined);
      this.#leaveScene();
    }
    if (!this.isGm && !hadActor && this.actor.value) this.show(this.actor.value.id);
    const isNewTurn = view.turn !== before.turn || view.round !== before.round;
    const current = this.combatants.value.find(({ id }) => id === view.turn);
    // What was being aimed, or was refused, belonged to the turn that has ended.
    if (isNewTurn) {
      this.#stopAiming();
      dismissToast();
    }
    if (isNewTurn && current && this.controls(current) && this.selected.value.length < 2) this.show(current.id);
  }
}

export const TableContext = createContext<Table | undefined>(undefined);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("This component belongs inside a table.");
  return table;
}
