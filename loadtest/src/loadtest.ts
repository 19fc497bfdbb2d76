import { parseArgs } from "node:util";
import { z } from "zod";
import { readOptions, runProgram } from "./command-line.ts";
import { climb, formatSteps } from "./operator/steps.ts";
import { withFights } from "./operator/test-room.ts";

const ratePerRoom = 5;
const mostRate = 20_000;
const mostSeconds = 3_600;

const usage = `npm run loadtest -- --url URL --rooms N [OPTIONS]

Bots play fights on a server of yours, with six sockets a room. The rooms are deleted afterwards.

  --url URL    the server; give it again for each process of a cluster
  --rooms N    how many rooms to make
  --rate N     intents a second over all the rooms (${ratePerRoom} for each room)
  --seconds N  how long each step lasts (30)
  --steps N    climb to the rate in this many equal steps, and stop where the server saturates (1)
  --p99 MS     a step with a higher p99 counts as saturated (250)

For a server that asks for a key to make rooms, set AFFRAY_CREATE_KEY.`;

const whole = (most: number): z.ZodCoercedNumber => z.coerce.number().int().min(1).max(most);
const originSchema = z
  .url({ protocol: /^https?$/, error: "must be an address such as http://127.0.0.1:2567" })
  .transform((url) => new URL(url).origin);

const optionsSchema = z.object({
  url: z.array(originSchema),
  rooms: whole(2_000),
  rate: whole(mostRate).optional(),
  seconds: whole(mostSeconds).default(30),
  steps: whole(50).default(1),
  p99: whole(60_000).default(250),
});

await runProgram(async () => {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    options: {
      url: { ...text, multiple: true },
      rooms: text,
      rate: text,
      seconds: text,
      steps: text,
      p99: text,
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(usage);
  if (!values.url || !values.rooms) throw new Error(`Give --url and --rooms.\n\n${usage}`);
  const { url: origins, rooms, rate = ratePerRoom * rooms, ...ramp } = readOptions(optionsSchema, values);
  if (ramp.steps * ramp.seconds > mostSeconds) throw new Error("The steps together may last at most an hour.");

  const stop = new AbortController();
  // Not `once`: a terminal and npm each pass on the same Ctrl-C, and the second would leave the rooms behind.
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => stop.abort());
  const { signal } = stop;
  await withFights({ origins, rooms, createKey: process.env.AFFRAY_CREATE_KEY, signal }, async (fights) => {
    console.log(formatSteps(await climb(fights, { ...ramp, rate }, signal)));
    if (signal.aborted) console.log("The last step was cut short.");
  });
});
