import { PassThrough } from "node:stream";
import { newRoom } from "@affray/server/testing/rooms";
import { ServerProcess } from "@affray/server/testing/servers";
import { expect, onTestFinished, test } from "vitest";
import { playInTerminal } from "./session.ts";

test("a player reads abilities, aims them in every way, runs out, and escapes", async () => {
  const server = await ServerProcess.start();
  onTestFinished(() => server.stop());
  const room = await newRoom(server.url, { ruleset: "vitality" });
  const sheet = { vitality: 40, wounds: 10 };
  const spell = { spends: { slots: 1 }, range: 9, do: [{ damage: "1 force" }] };
  const abilities = [
    { id: "a", name: "Darts", targets: 3, ...spell },
    { id: "b", name: "Rain on all", area: "burst 1", ...spell },
    { id: "c", name: "Lunge", move: 4, do: [{ damage: "10 force" }] },
  ];
  const resources = [{ id: "slots", name: "Slots", max: 2 }];
  await room.play(
    { type: "add", id: "zoe", name: "Zoë", at: [0, 0], sheet, abilities, resources, playable: true },
    { type: "add", id: "rat", name: "Rat", at: [4, 0], sheet },
    { type: "add", id: "bat", name: "Bat", at: [4, 4], sheet },
    { type: "condition", target: "zoe", name: "prone" },
    { type: "condition", target: "zoe", name: "frightened", value: 2 },
  );
  const [input, output] = [new PassThrough(), new PassThrough()];
  const uses = ["darts on rat, rat and bat", "rain at 4 4", "darts on rat", "lunge on rat from 3 0"];
  input.write(["claim zoe", "escape", ...uses.map((each) => `use ${each}`), "sheet", "quit\n"].join("\n"));
  let shown = "";
  output.on("data", (text) => {
    shown += text;
  });
  await playInTerminal(room.links.invite, { name: "Ann", input, output });

  const { zoe, rat, bat } = (await room.gm.state()).combatants;
  expect([zoe.at, rat.pools.vitality.value, bat.pools.vitality.value]).toEqual([[3, 0], 28, 38]);
  for (const line of ["Zoë stands up (Prone ends)", "! Zoë has no Slots left.", "Frightened 2", "Slots: 0/2"])
    expect(shown).toContain(line);
  expect(shown).toContain("Ability Darts: 1 action. Spends 1 from Slots. Reaches up to 3 creatures");
});
