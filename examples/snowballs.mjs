// A whole game: a snowball hits on a d6 of 4 or more, and takes Warmth. Slush leaves a puddle that chills.
// Play it with: affray serve --game snowballs.mjs
import {
  aimAt,
  checkActions,
  checkCanAct,
  commandSchema,
  coreSettingsSchema,
  diceOf,
  fallShort,
  findLine,
  foremost,
  formatDice,
  formCloud,
  idSchema,
  isRefusal,
  parseDice,
  refuse,
  rule,
  say,
  spend,
  weaponBaseSchema,
  z,
} from "affray/rules";

function chill(passage, profile) {
  const rolled = passage.roll("Cold", profile.dice).total;
  const kept = Math.min(rolled, passage.subject.sheet.coat);
  if (kept > 0) passage.adjust(passage.defence(`Coat ${passage.subject.sheet.coat}`, "A coat"), -kept);
  passage.deal(rolled - kept);
  passage.changePool("warmth", kept - rolled);
  settle(passage);
}

function settle(passage) {
  const { pools, status } = passage.subject;
  if (status !== "dead") passage.setStatus(pools.warmth.value > 0 ? "up" : "down");
}

function heal(passage, { amount }) {
  passage.write({ kind: "healed", amount });
  passage.changePool("warmth", amount);
  settle(passage);
}

const cocoaSchema = commandSchema("cocoa", {
  actor: idSchema,
  target: idSchema.meta({ title: "For", format: "combatant" }),
}).meta({ title: "Pour cocoa", description: "Gives you or a neighbour 1d4 Warmth, for an action." });

const cocoa = rule(cocoaSchema, {
  who: "players",
  run(play, command) {
    const [actor, target] = [play.findActor(command.actor), play.find(command.target)];
    const refusal = foremost(actor, target) ?? checkCanAct(play, actor) ?? checkActions(play, actor, 1);
    if (refusal) return refusal;
    const line = findLine(play, actor, aimAt(target), { range: 1, line: "effect" });
    if (isRefusal(line)) return line;
    if (line.stop) return fallShort(play, actor, 1);

    spend(play, actor, { actions: 1 });
    play.announce(say`${play.nameOf(actor, "Someone")} pours cocoa for ${target.name}`, play.whoSees(target), {
      actor,
    });
    const passage = play.passage(target, "Cocoa");
    heal(passage, { amount: passage.roll("Cocoa", diceOf(1, 4)).total });
  },
});

const weapons = [
  { id: "ball", name: "Snowball", profile: "1d4+1" },
  { id: "slush", name: "Slushball", profile: "1d4 slush", range: 4 },
];
const child = (id, name, at, more) => ({ type: "add", id, name, at, sheet: { warmth: 8, coat: 1 }, weapons, ...more });

export const snowballs = {
  id: "snowballs",
  name: "Snowballs",
  blurb: "Last one warm wins.",
  sheetSchema: z.strictObject({
    warmth: z.int().min(1).meta({ title: "Warmth" }),
    coat: z.int().min(0).default(0).meta({ title: "Coat" }),
  }),
  weaponSchema: weaponBaseSchema.extend({ range: z.int().min(1).default(6).meta({ title: "Range" }) }),
  settingsSchema: coreSettingsSchema.extend({ hitOn: z.int().default(4).meta({ title: "Hits on" }) }),
  pools: [{ id: "warmth", label: "Warmth" }],
  typical: { sheet: { warmth: 10 }, weapon: { name: "Snowball", profile: "1d4" } },
  sample: {
    name: "The Schoolyard",
    commands: [
      { type: "editScene", width: 14, height: 10 },
      child("ada", "Ada", [4, 4], { side: "Reds", playable: true }),
      child("bo", "Bo", [4, 5], { side: "Reds", playable: true }),
      child("cy", "Cy", [9, 3], { side: "Blues" }),
      child("di", "Di", [9, 6], { side: "Blues" }),
    ],
  },
  commands: [cocoa],
  poolsOf: ({ warmth }) => ({ warmth: { value: warmth, max: warmth } }),

  parseProfile(text) {
    const dice = parseDice(text.replace(/slush\s*$/i, ""));
    if (isRefusal(dice)) return refuse("bad-profile", dice.error.message, dice.error.position);
    return { dice, isSlush: /slush/i.test(text) };
  },
  explainProfile: ({ dice, isSlush }) => `${formatDice(dice)} cold${isSlush ? ", and a puddle" : ""}`,
  reachOf: ({ isSlush }) => ({ rings: isSlush ? [{ label: "Puddle", shape: { kind: "burst", radius: 1 } }] : [] }),
  rangeOf: ({ range }) => range,
  initiativeOf: () => diceOf(1, 6),
  allowanceOf: () => ({ actions: 1, speed: 4, movingTakesActions: false }),

  rollAttack(passage, { modifier }) {
    const die = passage.die("attack", 6);
    const needs = passage.play.settings.hitOn - modifier;
    const outcome = die.face >= needs ? "hit" : "miss";
    passage.test({ label: "Throw", dice: [die], needs, numbersOf: null, outcome });
    return outcome;
  },
  strike(play, { profile, result, target, at, cause }) {
    if (target && result !== "miss") chill(play.passage(target, cause), profile);
    const puddle = { area: { kind: "burst", at, radius: 1 }, rounds: 2, smoke: false, profile: "2" };
    if (profile.isSlush) formCloud(play, puddle, cause);
  },
  enterCloud: chill,
  heal,
  rest(passage) {
    passage.changePool("warmth", passage.subject.sheet.warmth);
    settle(passage);
  },
  settle,
};
