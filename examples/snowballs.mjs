// A whole game: a snowball hits on a d6 of 4 or more, and takes Warmth. Slush leaves a puddle that chills.
import {
  coreSettingsSchema,
  diceOf,
  formatDice,
  formCloud,
  isRefusal,
  parseDice,
  refuse,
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
  heal(passage, { amount }) {
    passage.write({ kind: "healed", amount });
    passage.changePool("warmth", amount);
    settle(passage);
  },
  rest(passage) {
    passage.changePool("warmth", passage.subject.sheet.warmth);
    settle(passage);
  },
  settle,
};
