import { seededDice } from "@affray/shared/dice/seeded-dice";
import { rulesets } from "@affray/shared/rulesets/index";
import { randomCommand } from "@affray/shared/testing/random-fight";
import { granted, newRoom } from "./rooms.ts";

/** A sample room with two seats, after `length` or a few more random commands. `answers` has what each of them was told. */
export async function randomRoom(origin, game, length, seed = 1) {
  const ruleset = rulesets.find(({ id }) => id === game);
  const room = await newRoom(origin, { ruleset: game, sample: true });
  const players = [await room.seat("Ann"), await room.seat("Bob")];
  const seats = players.map(({ seat }) => seat);
  const random = seededDice(seed);
  const answers = [];
  for (let step = 0; ; step++) {
    const view = await granted(room.gm.state());
    // The server's dice decide whether a prompt is open, and one would refuse the test's next command.
    if (step >= length && Object.keys(view.prompts ?? {}).length === 0) break;
    const { command, seat } = randomCommand(view, ruleset, seats, random);
    const sender = players.find((player) => player.seat === seat) ?? room.gm;
    answers.push({ command, answer: await sender.command({ ...command, key: `key-${step}` }) });
  }
  return { ...room, players, answers };
}
