import { spawnCommands } from "@affray/shared/forms/spawn";
import { granted } from "@affray/shared/refusal";
import { ownD20 } from "@affray/shared/rulesets/own-d20/index";
import { blankScene } from "@affray/shared/state/records";
import { Duel, sword } from "@affray/shared/testing/duel";
import { expect, test } from "vitest";
import { action, item, npc, strike } from "../../../../testing/foundry.ts";
import { readFoundryFile } from "../foundry-file.ts";

const entry = (name, cost, key, line = "") =>
  action(name, cost, `<p>${line}</p><hr /><p>@Localize[PF2E.NPC.Abilities.Glossary.${key}]</p>`);
const pincer = (...effects) => strike("Pincer", ["4 slashing"], [], { attackEffects: { value: effects } });

/** The imported creature has 33 HP and the first turn. The hero is beside it. */
function fightWith(items, hero = {}) {
  const fight = new Duel({}, ownD20);
  const table = { ...ownD20, settings: ownD20.settingsSchema.parse({}) };
  const { creatures } = granted(readFoundryFile(npc("Peat Lurker", items), table)).library;
  fight.play({ ...spawnCommands(creatures, blankScene, [])[0], id: "it", at: [5, 5] });
  fight.hero("hero", [6, 5], hero);
  fight.start("it", "hero");
  const use = (ability, rolls) => fight.play({ type: "use", actor: "it", ability, target: "hero", rolls });
  const mayUse = (ability) => !fight.refusal({ type: "use", actor: "it", ability, target: "hero" });
  const hit = (rolls) => fight.attack("it", "hero", { attack: [12], ...rolls }, { weapon: "pincer" });
  return { fight, use, mayUse, hit };
}

const breath = action(
  "Bog Gas",
  2,
  "<p>The lurker deals @Damage[4d6[acid]] damage in a @Template[cone|distance:15] (@Check[reflex|dc:19|basic] save). It can't use Bog Gas again for [[/gmr 1d4 #Recharge]]{1d4 rounds}.</p>",
);

test("a breath is halved by a save, and a critical hit recharges it", () => {
  const momentum = action("Wind", "passive", "The lurker recharges its Bog Gas when it critically hits with a Strike.");
  const { fight, use, mayUse, hit } = fightWith([pincer(), breath, momentum]);
  use("bog-gas", { save: [19], damage: [3, 3, 3, 3], recharge: [4] });
  expect(fight.lost("hero")).toBe(6);
  fight.endTurn();
  fight.endTurn();
  expect(mayUse("bog-gas")).toBe(false);
  hit({ attack: [20] });
  expect(mayUse("bog-gas")).toBe(true);
});

test("autoplay breathes", () => {
  const { fight } = fightWith([pincer(), breath]);
  expect(fight.play({ type: "autoplay", actor: "it" }).text).toContain("Bog Gas");
});

const venom = action(
  "Peat Venom",
  "passive",
  `<p><strong>Saving Throw</strong> @Check[fortitude|dc:15]</p><p><strong>Maximum Duration</strong> 6 rounds</p>
  <p><strong>Stage 1</strong> @Damage[1[poison]] damage (1 round)</p>
  <p><strong>Stage 2</strong> 2 poison damage and clumsy 1 (1 round)</p>
  <p><strong>Stage 3</strong> 3 poison damage and off-guard (1 round)</p>`,
  { traits: { value: ["poison"] } },
);

test("a venom moves through its stages by doses and by saves", () => {
  const { fight, hit } = fightWith([pincer("peat-venom"), venom]);
  const state = () => [fight.values("hero")["peat-venom"], fight.lost("hero")];
  hit({ save: [10] });
  expect(state()).toEqual([1, 5]);
  hit({ save: [10] });
  expect(state()).toEqual([2, 11]);
  fight.endTurn();
  fight.endTurn({ save: [10] });
  expect(state()).toEqual([3, 14]);
  fight.endTurn();
  fight.endTurn({ save: [15] });
  expect(state()).toEqual([2, 16]);
  fight.endTurn();
  fight.endTurn({ save: [20] });
  expect(state()).toEqual([undefined, 16]);
});

test("a venom does nothing to a creature immune to poison", () => {
  const { fight, hit } = fightWith([pincer("peat-venom"), venom], { sheet: { immunities: ["poison"] } });
  hit({ save: [1] });
  expect(fight.values("hero")).toEqual({});
});

test("a venom that an action delivers is no action itself", () => {
  const bites = action("Nip", 1, "Each adjacent enemy takes 2 piercing damage plus peat venom.");
  const { fight, mayUse } = fightWith([bites, venom]);
  expect(mayUse("peat-venom")).toBe(false);
  fight.play({ type: "use", actor: "it", ability: "nip", rolls: { save: [10] } });
  expect([fight.values("hero"), fight.lost("hero")]).toEqual([{ "peat-venom": 1 }, 3]);
});

test("fast healing is in the log only while there is something to heal", () => {
  const { fight } = fightWith([entry("Fast Healing 3", "passive", "FastHealing")]);
  fight.endTurn();
  expect(fight.play({ type: "endTurn" }).text).not.toContain("Fast Healing");
  fight.damage("it", "5 fire");
  fight.endTurn();
  expect(fight.play({ type: "endTurn" }).text).toContain("Fast Healing");
});

test("a hit allows one Grab, and a hold allows Constrict", () => {
  const squeeze = entry("Constrict", 1, "Constrict", "@Damage[(1d4+2)[bludgeoning]], @Check[fortitude|dc:15|basic]");
  const { fight, use, mayUse, hit } = fightWith([
    pincer("improved-grab"),
    entry("Improved Grab", "free", "ImprovedGrab"),
    squeeze,
  ]);
  expect([mayUse("improved-grab"), mayUse("constrict")]).toEqual([false, false]);
  hit();
  use("improved-grab", { check: [5] });
  expect(mayUse("improved-grab")).toBe(false);
  use("constrict", { save: [10], damage: [4] });
  expect([fight.values("hero"), fight.lost("hero")]).toEqual([{ grabbed: 1 }, 10]);
});

test.each([
  { name: "Reactive Strike", from: [6, 5], lost: 4 },
  { name: "Reactive Strike", from: [7, 5], lost: 2 },
  { name: "Reactive Strike (Tail Only)", from: [6, 5], lost: 2 },
])("$name deals $lost to one who leaves $from", ({ name, from, lost }) => {
  const tail = strike("Tail", ["2 bludgeoning"], ["reach-10"]);
  const { fight } = fightWith([pincer(), tail, entry(name, "reaction", "ReactiveStrike")], { at: from });
  fight.endTurn();
  fight.play({ type: "move", actor: "hero", to: [10, 5] });
  fight.play({ type: "respond", actor: "it", use: true, rolls: { attack: [10] } });
  expect(fight.lost("hero")).toBe(lost);
});

test("a frightful presence is faced once", () => {
  const { fight } = fightWith([
    entry("Frightful Presence", "passive", "FrightfulPresence", "20 feet. @Check[will|dc:15]"),
  ]);
  fight.endTurn({ save: [10] });
  expect(fight.values("hero").frightened).toBe(2);
  fight.endTurn();
  fight.endTurn({ save: [1] });
  expect(fight.values("hero").frightened).toBe(1);
});

test.each([
  { hit: "10 slashing", hp: 29 },
  { hit: "10 fire", hp: 23 },
  { hit: "33 slashing", hp: 6 },
])("after $hit, regeneration leaves $hp", ({ hit, hp }) => {
  const { fight } = fightWith([entry("Regeneration 6 (Deactivated by Cold or Fire)", "passive", "Regeneration")]);
  fight.endTurn();
  fight.damage("it", hit);
  fight.endTurn();
  expect(fight.pools("it").hp).toBe(hp);
});

test("ferocity keeps it up", () => {
  const { fight } = fightWith([entry("Ferocity", "reaction", "Ferocity")]);
  fight.damage("it", "35 slashing");
  expect(fight.combatant("it")).toMatchObject({ status: "up", pools: { hp: { value: 1 } } });
});

test("a raised shield blocks", () => {
  const shield = item("shield", "Bark Shield", { hardness: 3, acBonus: 2 });
  const armed = { weapons: [{ id: "w", name: "Sword", profile: "10 slashing" }] };
  const { fight } = fightWith([shield, entry("Shield Block", "reaction", "ShieldBlock")], armed);
  fight.play({ type: "use", actor: "it", ability: "raise-a-shield" });
  fight.endTurn();
  fight.attack("hero", "it", { attack: [19] });
  fight.play({ type: "respond", actor: "it", use: true });
  expect(fight.pools("it").hp).toBe(26);
});

test("an aura that stuns as a turn ends costs an action of the next turn only", () => {
  const words = "10 feet. Any foe who ends their turn there must succeed at a DC 15 Will save or be stunned 1.";
  const { fight } = fightWith([action("Drone", "passive", words)]);
  fight.endTurn();
  fight.endTurn({ save: [10] });
  fight.endTurn();
  expect(fight.values("hero")).toEqual({ "stunned-briefly": 1 });
  fight.endTurn({ save: [15] });
  expect(fight.values("hero")).toEqual({});
});

test("the log tells a frightful presence after the turn before it, and names it once", () => {
  const presence = entry("Frightful Presence", "passive", "FrightfulPresence", "20 feet. @Check[will|dc:15]");
  const { fight } = fightWith([pincer(), presence]);
  expect(fight.play({ type: "autoplay", actor: "it", rolls: { attack: [12, 1, 1], save: [10] } }).text).toBe(
    "Peat Lurker hits hero and misses hero twice. hero takes 4 from Pincer. Peat Lurker uses Frightful Presence on hero (Frightened 2). hero's turn.",
  );
});

test("the log names a venom once, at the stage that it has reached", () => {
  const { fight } = fightWith([pincer("peat-venom"), venom]);
  const { text } = fight.play({ type: "autoplay", actor: "it", rolls: { attack: [15, 19, 1], save: [10, 10] } });
  expect(text.match(/Peat Venom ?\d?/g)).toEqual(["Peat Venom 2"]);
});

test("Strikes of one name keep it, and become weapons of their own", () => {
  const spear = (...traits) => strike("Spear", ["4 piercing"], traits);
  const { fight } = fightWith([spear("thrown-20"), spear()]);
  expect(Object.values(fight.combatant("it").weapons)).toMatchObject([
    { name: "Spear", range: 4 },
    { name: "Spear", range: 1 },
  ]);
});

test.each([
  { items: [], needs: -2 },
  { items: [entry("All-Around Vision", "passive", "AllAroundVision")], needs: 0 },
])("a flank changes the roll needed by $needs", ({ items, needs }) => {
  const { fight } = fightWith(items, sword({ bonus: 8 }));
  fight.endTurn();
  const alone = fight.needs("hero", "it");
  const [x, y] = fight.combatant("it").at;
  fight.hero("friend", [x - 1, y]);
  expect(fight.needs("hero", "it") - alone).toBe(needs);
});
