import { seededDice } from "@affray/shared/dice/seeded-dice";
import type { NewRoom } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import { cycled } from "../load/chance.ts";
import type { Intent, IntentKind, Table } from "../load/table.ts";
import { actionsPerTurn, type Fighter, lineUps } from "./line-up.ts";
import { openingCommands } from "./opening.ts";
import { Party, TestRoom } from "./party.ts";
import { chooseAttack, chooseMove, chooseUpkeep, nodeOf, type Situation } from "./tactics.ts";

/** The bots steer a little above the half and the fifth that a run is held to. */
const attackShare = 0.54;
const areaShare = 0.22;

type Choice = [IntentKind, Command];

/** The rooms take the games in turn. */
export function roomFor(index: number): NewRoom {
  const { ruleset, settings } = cycled(lineUps, index);
  return { ruleset: ruleset.id, name: `Load test ${index + 1}`, settings };
}

/** A GM and five players, connected to some server. `state` is the GM's. */
export type Clients = Pick<Party, "state" | "send" | "untilGmIsCurrent" | "verify" | "leave">;

/** Plays the line-up of this index in a fight that never ends. */
export class Bots implements Table {
  readonly #clients: Clients;
  readonly #situation: Situation;
  readonly #sent = { intents: 0, attacks: 0, areas: 0 };
  #turn = { actor: "", actionsLeft: 0, mayMove: false };

  constructor(index: number, clients: Clients) {
    this.#clients = clients;
    this.#situation = { lineUp: cycled(lineUps, index), state: clients.state, dice: seededDice(index) };
  }

  async choose(): Promise<Intent> {
    await this.#clients.untilGmIsCurrent();
    const { lineUp, state } = this.#situation;
    const { waitingFor } = state;
    if (waitingFor) {
      this.#sent.intents++;
      return { kind: "upkeep", send: () => this.#clients.send({ type: "respond", actor: waitingFor, use: true }) };
    }
    const actor = lineUp.fighters.find(({ id }) => id === state.turn);
    if (!actor) throw new Error("It is nobody's turn.");
    if (this.#turn.actor !== actor.id) this.#turn = { actor: actor.id, actionsLeft: actionsPerTurn, mayMove: true };
    const [kind, command] = this.#decide(actor);
    this.#sent.intents++;
    const seat = kind === "upkeep" ? undefined : nodeOf(this.#situation, actor).controller;
    return { kind, send: () => this.#clients.send(command, seat) };
  }

  verify(): Promise<void> {
    return this.#clients.verify();
  }

  leave(): void {
    this.#clients.leave();
  }

  #decide(actor: Fighter): Choice {
    const upkeep = chooseUpkeep(this.#situation, actor);
    if (upkeep) return ["upkeep", upkeep];
    const action = this.#turn.actionsLeft-- > 0 ? this.#act(actor) : undefined;
    if (action) return action;
    this.#turn.actor = "";
    return ["endTurn", { type: "endTurn", actor: actor.id }];
  }

  #act(actor: Fighter): Choice | undefined {
    const isAttackDue = this.#sent.attacks < attackShare * this.#sent.intents;
    return isAttackDue ? (this.#attack(actor) ?? this.#move(actor)) : (this.#move(actor) ?? this.#attack(actor));
  }

  #move(actor: Fighter): Choice | undefined {
    const command = this.#turn.mayMove ? chooseMove(this.#situation, actor) : undefined;
    this.#turn.mayMove = false;
    return command && ["move", command];
  }

  #attack(actor: Fighter): Choice | undefined {
    const isAreaDue = this.#sent.areas < areaShare * this.#sent.attacks;
    for (const withArea of isAreaDue ? [true, false] : [false]) {
      const command = chooseAttack(this.#situation, actor, withArea);
      if (!command) continue;
      this.#sent.attacks++;
      if (withArea) this.#sent.areas++;
      return [withArea ? "areaAttack" : "attack", command];
    }
    return undefined;
  }
}

/** Bots in a room of an Affray server. */
export class Fight extends Bots {
  readonly testRoom: TestRoom;

  static async open(origin: string, index: number): Promise<Fight> {
    return Fight.start(await TestRoom.create(origin, roomFor(index)), index);
  }

  /** In a room made from `roomFor(index)`. */
  static async start(testRoom: TestRoom, index: number): Promise<Fight> {
    await testRoom.setUp(openingCommands(cycled(lineUps, index), await testRoom.seatPlayers()));
    return new Fight(testRoom, index, await Party.join(testRoom));
  }

  private constructor(testRoom: TestRoom, index: number, party: Party) {
    super(index, party);
    this.testRoom = testRoom;
  }
}
