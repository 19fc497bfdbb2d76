// Creatures from Foundry, and abilities as a sheet writes them. Each that is taken then fights a round.
import { readRosterFile } from "@affray/server/files/imports/roster-file";
import { action, item, npc, strike } from "@affray/server/testing/foundry";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { faultsOf } from "@affray/shared/forms/creature";
import { isValues, listOf } from "@affray/shared/forms/fields";
import { type KeptCreature, rulesWith } from "@affray/shared/forms/library";
import { settingsCommands, spawnCommands } from "@affray/shared/forms/spawn";
import { LocalTable } from "@affray/shared/local-table";
import { describeAbility, describeWeapon } from "@affray/shared/mechanics/ability-wording";
import type { Command } from "@affray/shared/protocol/commands";
import { granted, isRefusal } from "@affray/shared/refusal";
import { fromPathfinder } from "@affray/shared/rulesets/from-pathfinder";
import { rulesets } from "@affray/shared/rulesets/index";
import { blankScene } from "@affray/shared/state/records";
import { clockOf, tableOf, whoseTurn } from "@affray/shared/state/state";
import { spectator } from "@affray/shared/visibility/audience";
import type { Draw } from "../chaos/draw.ts";
import { mutateBytes, mutateJson, mutateText } from "./mutations.ts";
import { creaturesOf } from "./samples.ts";
import type { Trial } from "./targets.ts";

const glossary = (key: string): string => `<p>@Localize[PF2E.NPC.Abilities.Glossary.${key}]</p>`;
const condition = (name: string): string => `@UUID[Compendium.pf2e.conditionitems.Item.${name}]{${name} 1}`;

const descriptions = [
  "<p>The newt spits embers that deal @Damage[(3d6+2)[fire]] damage in a @Template[cone|distance:15] (@Check[reflex|dc:18|basic] save). It can't use Ember Spit again for [[/gmr 1d4 #Recharge]]{1d4 rounds}.</p>",
  `<p><strong>Saving Throw</strong> @Check[fortitude|dc:17]</p><hr /><p><strong>Maximum Duration</strong> 4 rounds</p><p><strong>Stage 1</strong> @Damage[1d6[poison]] damage (1 round)</p><p><strong>Stage 2</strong> @Damage[1d8[poison]] damage and ${condition("Clumsy")} (1 round)</p>`,
  `<p>Each enemy in a @Template[emanation|distance:10] must attempt a @Check[will|dc:16] save.</p><p><strong>Success</strong> The creature is unaffected.</p><p><strong>Failure</strong> The creature is ${condition("Frightened")}.</p>`,
  "<p>The newt makes two jaws Strikes.</p>",
  `<p>@Damage[(1d6+2)[bludgeoning]], @Check[fortitude|dc:17|basic]</p>${glossary("Constrict")}`,
];

function newtWith([spit = "", venom = "", croak = "", frenzy = "", squeeze = ""]: string[]): Record<string, unknown> {
  const spell = {
    description: { value: croak },
    level: { value: 1 },
    time: { value: "2" },
    range: { value: "30 feet" },
    area: { type: "burst", value: 10 },
    damage: { 0: { formula: "2d4", type: "void", kinds: ["damage"] } },
    defense: { save: { statistic: "reflex", basic: true } },
    heightening: { type: "interval", interval: 1, damage: { 0: "1d4" } },
    location: { value: "Spells", heightenedLevel: 2 },
  };
  const items = [
    strike("Jaws", ["1d8+2 piercing", "1d4 fire persistent"], ["deadly-d8", "reach-10", "holy"], {
      attackEffects: { value: ["grab", "newt-venom"] },
    }),
    strike("Sling", ["1d6 bludgeoning"], ["agile", "reload-1"], { range: { increment: 50 } }),
    action("Ember Spit", 2, spit),
    action("Newt Venom", "passive", venom, { traits: { value: ["poison"] } }),
    action("Croak", 1, croak, { frequency: { max: 1, per: "round" } }),
    action("Frenzy", 2, frenzy),
    action("Constrict", 1, squeeze),
    action("Grab", 1, glossary("Grab")),
    action("Reactive Strike", "reaction", glossary("ReactiveStrike")),
    item("spellcastingEntry", "Spells", {
      prepared: { value: "spontaneous" },
      spelldc: { dc: 18, value: 10 },
      slots: { slot2: { max: 2 } },
    }),
    item("spell", "Gloom", spell),
  ];
  return npc("Ember Newt", items, {
    attributes: {
      adjustment: "elite",
      speed: { value: 10, otherSpeeds: [{ type: "swim", value: 30 }] },
      immunities: [{ type: "paralyzed" }],
      weaknesses: [{ type: "cold-iron", value: 3 }],
      resistances: [{ type: "all-damage", value: 2, exceptions: ["force"], doubleVs: ["non-magical"] }],
    },
  });
}

/** Two of the creature side by side, as foes. Gives whether the table took them. */
function duel(ruleset: Ruleset, creature: KeptCreature, draw: Draw): boolean {
  const table = new LocalTable(ruleset, seededDice(1));
  table.takesAskAsAlways = true;
  const pair = ["a", "b"].map((id) => ({ ...creature, id, side: id }));
  const adds = spawnCommands(pair, blankScene, [], [10, 10]);
  if (isRefusal(adds)) return false;
  const commands = [...settingsCommands(tableOf(table.state).settings, pair), ...adds];
  if (isRefusal(table.send({ type: "batch", commands }))) return false;

  const { abilities = [], weapons = [] } = table.state.combatants.get("a") ?? {};
  for (const ability of abilities) describeAbility(ability, {});
  for (const weapon of weapons) describeWeapon(weapon, {});
  const deeds: Command[] = [
    ...abilities.map(({ id }) => ({ type: "use", actor: "a", ability: id })),
    ...weapons.map(({ id }) => ({ type: "attack", actor: "a", weapon: id })),
  ];
  for (const deed of deeds)
    table.send({ ...deed, ...draw.pick([{}, { target: "b" }, { target: "b" }, { at: [11, 10] }]) });
  table.send({ type: "start" });
  table.send({ type: "autoplay", actor: whoseTurn(clockOf(table.state)) });
  table.send({ type: "endTurn" });
  JSON.stringify([table.view(), table.log(), table.view(spectator), table.log(spectator)]);
  return true;
}

function tablesOf(games: readonly Ruleset[]) {
  return games.map((ruleset) => ({
    ruleset,
    id: ruleset.id,
    name: ruleset.name,
    settings: ruleset.settingsSchema.parse({}),
  }));
}

export function foundry(): Trial {
  const tables = tablesOf(rulesets.filter(({ id }) => fromPathfinder(id)));
  return async (draw) => {
    const table = draw.pick(tables);
    const bytes = draw.pick<() => Buffer>([
      () => Buffer.from(JSON.stringify(mutateJson(newtWith(descriptions), draw))),
      () => Buffer.from(JSON.stringify(mutateJson([newtWith(descriptions)], draw))),
      () => Buffer.from(JSON.stringify(newtWith(descriptions.map((each) => mutateText(each, descriptions, draw))))),
      () => mutateBytes(Buffer.from(JSON.stringify(newtWith(descriptions))), draw),
    ])();
    const file = await readRosterFile(bytes, table);
    const [creature] = !isRefusal(file) && "library" in file ? file.library.creatures : [];
    if (!creature) return false;
    if (!duel(table.ruleset, creature, draw)) throw new Error("The table refused a creature that was imported.");
    return true;
  };
}

export async function ability(): Promise<Trial> {
  const bytes = Buffer.from(JSON.stringify(newtWith(descriptions)));
  const games = await Promise.all(
    tablesOf(rulesets).map(async (table) => {
      const file = await readRosterFile(bytes, table);
      const imported = !isRefusal(file) && "library" in file ? file.library.creatures : [];
      return {
        ...table,
        owners: [creaturesOf(table.ruleset).filter(({ abilities }) => abilities.length > 0), imported],
      };
    }),
  );
  return (draw) => {
    const game = draw.pick(games);
    const owner: KeptCreature = draw.pick(draw.pick(game.owners.filter(({ length }) => length > 0)));
    const list = draw.pick(["abilities", "abilities", "abilities", "weapons", "resources"] as const);
    const creature = { ...owner, [list]: listOf(mutateJson(owner[list], draw)).filter(isValues) };
    // The editor checks a form with this, whatever has been typed in it.
    faultsOf(granted(rulesWith(game, creature)), creature);
    return duel(game.ruleset, creature, draw);
  };
}
