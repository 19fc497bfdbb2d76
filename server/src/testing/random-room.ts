import { seededDice } from "@affray/shared/dice/seeded-dice";
import { rulesets } from "@affray/shared/rulesets/index";
import { randomCommand } from "@affray/shared/testing/random-fight";
import { granted, newRoom } from "./rooms.ts";

/** A sample room with two seats, after `length` random commands. `answers` has what each of them was told. */
export async function randomRoom(origin, game, length, seed = 1) {
  const ruleset = rulesets.find(({ id }) => id === game);
  const room = await newRoom(origin, { ruleset: game, sample: true });
  const players = [await room.seat("Ann"), await room.seat("Bob")];
  const seats = players.map(({ seat }) => seat);
  const random = seededDice(seed);
  const answers = [];
  for (let step = 0; step < length; step++) {
    const { command, seat } = randomCommand(await granted(room.gm.state()), ruleset, seats, random);
    const sender = players.find((player) => player.seat === seat) ?? room.gm;
    answers.push({ command, answer: await sender.command({ ...command, key: `key-${step}` }) });
  }
  return { ...room, players, answers };
}
