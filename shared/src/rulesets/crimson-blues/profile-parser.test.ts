import fc from "fast-check";
import { expect, test } from "vitest";
import { damageTypes, formatType } from "./damage-types.ts";
import { explainProfile, formatEffect, modifierConditions } from "./profile.ts";
import { parseProfile } from "./profile-parser.ts";
import { settingsSchema } from "./settings.ts";

const settings = settingsSchema.parse({});
const parse = (text) => parseProfile(text, settings, { str: 7, dex: 4 });

test.each([
  { profile: "3d6 DMG | 1 PEN", means: "3d6 DMG, 1 PEN" },
  { profile: "7d6 EXP-DMG/BURN-DMG | H.EXP", means: "4d6 EXP + 3d6 BURN, blast to 2 squares, fragments to 5 squares" },
  { profile: "5d8+2 DMG/RAD-DMG/PSI-DMG", means: "3d8+2 DMG + 1d8 RAD + 1d8 PSI" },
  { profile: "2d6 EXP-DMG", means: "2d6 EXP, blast to 1 square, fragments to 2 squares" },
  { profile: "1d6 / 2 CR-DMG", means: "1d6 / 2 CR" },
  { profile: "STR DMG", means: "7 DMG" },
  { profile: "1d4+DEX DMG + 2 DR-DMG", means: "1d4+4 DMG + 2 DR" },
  { profile: "NDM | STN+ | BLD+++", means: "stunned for 2 rounds, bleeding for 3 rounds" },
  { profile: "3d6 EXP-DMG | NDM | H.EXP", means: "blast to 2 squares" },
  { profile: "SMK+", means: "smoke to 2 squares for 2 rounds" },
  {
    profile: "NDM | AOE-SR/LD (1d6 CHEM-DMG | PSN)",
    means: "a cloud to 5 squares for 3 rounds (1d6 CHEM, poisoned for 1 round)",
  },
])("$profile means $means", ({ profile, means }) => {
  expect(explainProfile(parse(profile), settings)).toBe(means);
});

test.each([
  { typed: "2 ap,3D6 dmg", clean: "3d6 DMG | 2 PEN" },
  { typed: "3d6DMG|PEN 2", clean: "3d6 DMG | 2 PEN" },
  { typed: "\u00a03 d 6\tDMG\n2PEN ", clean: "3d6 DMG | 2 PEN" },
  { typed: "d6 − 1 fire — dmg", clean: "1d6-1 BURN-DMG" },
  { typed: "7d6 EXP-BURN-DMG M. EXP. NF", clean: "7d6 EXP-DMG/BURN-DMG | M.EXP | NFR" },
  { typed: "7d6 exp / burn, sh exp", clean: "7d6 EXP-DMG/BURN-DMG | SH.EXP" },
  { typed: "ND RIP + ELC", clean: "NDM | SBL+ | EMP" },
  { typed: "1d6 EMP-DMG EMP+", clean: "1d6 EMP-DMG | EMP+" },
  { typed: "ndm aoe – cr / sd(1d6 chem-dmg,psn)", clean: "NDM | AOE-CR/SD (1d6 CHEM-DMG | PSN)" },
])("$typed is $clean", ({ typed, clean }) => {
  expect(parse(typed).error).toBeUndefined();
  expect(parse(typed)).toEqual(parse(clean));
});

test.each([
  { profile: "3d6 CHME-DMG", position: 5, says: 'Did you mean "CHEM-DMG"?' },
  { profile: "3d6 DMG | STUN", position: 11, says: 'Did you mean "STN"?' },
  { profile: "NDM | AOE-XR/SD (SMK)", position: 11, says: 'Unknown "XR"' },
  { profile: "", position: 1, says: "needs damage" },
  { profile: "2 PEN", position: 1, says: "needs damage" },
  { profile: "3d6", position: 4, says: "damage type" },
  { profile: "BURN-DMG", position: 1, says: "needs an amount" },
  { profile: "0d6 DMG", position: 1, says: "rolls nothing" },
  { profile: "1d6 / 0 DMG", position: 1, says: "divided" },
  { profile: "END DMG", position: 1, says: "the sheet does not give it" },
  { profile: "1 DMG | 1 PEN | 2 PEN", position: 17, says: "twice" },
  { profile: "1 EXP-DMG L.EXP H.EXP", position: 17, says: "two explosive classes" },
  { profile: "AOE-CR (SMK)", position: 8, says: "needs a duration" },
  { profile: "AOE-CR/SD ()", position: 11, says: "needs an effect" },
  { profile: "AOE-CR/SD (SMK", position: 11, says: "never closed" },
  { profile: "AOE-CR/SD (AOE-CR/SD (SMK))", position: 12, says: "another AOE" },
])("$profile is refused at $position: $says", ({ profile, position, says }) => {
  expect(parse(profile).error).toEqual({ code: "bad-profile", position, message: expect.stringContaining(says) });
});

test("a cloud whose effect is too long to keep, once written out in full, is refused", () => {
  expect(parse(`AOE-CR/SD (${"1DR ".repeat(60)})`).error.code).toBe("too-large");
});

test("a cloud's effect reads the same from the text that the cloud keeps", () => {
  const amount = fc.constantFrom("4", "STR", "d4", "3d6+2", "2d8-1", "1d6/2", "9/2");
  const types = fc.shuffledSubarray(damageTypes.map(formatType), { minLength: 1, maxLength: 3 });
  const damage = fc.tuple(amount, types).map(([dice, names]) => `${dice} ${names.join("/")}`);
  const modifier = fc.tuple(fc.constantFrom(...Object.keys(modifierConditions)), fc.nat(3));
  const item = fc.oneof(
    damage,
    modifier.map(([code, steps]) => code + "+".repeat(steps)),
  );
  fc.assert(
    fc.property(fc.array(item, { minLength: 1, maxLength: 4 }), (items) => {
      const [{ effect }] = parse(`AOE-CR/SD (${items.join(" ")})`).clouds;
      expect(parseProfile(formatEffect(effect), settings)).toMatchObject(effect);
    }),
    { seed: 1, numRuns: 500 },
  );
});
