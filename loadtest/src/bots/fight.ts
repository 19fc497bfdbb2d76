import { seededDice } from "@affray/shared/dice/seeded-dice";
import type { NewRoom } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import { cycled } from "../load/chance.ts";
import type { Intent, IntentKind, Table } from "../load/table.ts";
import { actionsPerTurn, type Fighter, type LineUp, lineUps } from "./line-up.ts";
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

/** A fight that never ends, played by a GM and five players. */
export class Fight implements Table {
  readonly testRoom: TestRoom;
  readonly #party: Party;
  readonly #situation: Situation;
  readonly #sent = { intents: 0, attacks: 0, areas: 0 };
  #turn = { actor: "", actionsLeft: 0, mayMove: false };

  static async open(origin: string, index: number): Promise<Fight> {
    return Fight.start(await TestRoom.create(origin, roomFor(index)), index);
  }

  /** In a room made from `roomFor(index)`. */
  static async start(testRoom: TestRoom, index: number): Promise<Fight> {
    const lineUp = cycled(lineUps, index);
    const seats = await testRoom.seatPlayers();
    const combatants = lineUp.fighters.map(({ add, isHero }, place) => ({
      ...add,
      controller: isHero ? cycled(seats, place) : null,
    }));
    await testRoom.setUp([...lineUp.scenery, ...combatants, { type: "start" }]);
    return new Fight(testRoom, await Party.join(testRoom), lineUp, index);
  }

  private constructor(testRoom: TestRoom, party: Party, lineUp: LineUp, seed: number) {
    this.testRoom = testRoom;
    this.#party = party;
    this.#situation = { lineUp, state: party.gm.socket.state, dice: seededDice(seed) };
  }

  async choose(): Promise<Intent> {
    await this.#party.untilGmIsCurrent();
    const { lineUp, state } = this.#situation;
    const { waitingFor } = state;
    if (waitingFor) {
      this.#sent.intents++;
      return { kind: "upkeep", send: () => this.#party.send({ type: "respond", actor: waitingFor, use: true }) };
    }
    const actor = lineUp.fighters.find(({ id }) => id === state.turn);
    if (!actor) throw new Error("It is nobody's turn.");
    if (this.#turn.actor !== actor.id) this.#turn = { actor: actor.id, actionsLeft: actionsPerTurn, mayMove: true };
    const [kind, command] = this.#decide(actor);
    this.#sent.intents++;
    const seat = kind === "upkeep" ? undefined : nodeOf(this.#situation, actor).controller;
    return { kind, send: () => this.#party.send(command, seat) };
  }

  verify(): Promise<void> {
    return this.#party.verify();
  }

  leave(): void {
    this.#party.leave();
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
