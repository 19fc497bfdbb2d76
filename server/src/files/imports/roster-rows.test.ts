import { seededDice } from "@affray/shared/dice/seeded-dice";
import { columnsOf } from "@affray/shared/forms/columns";
import { libraryFileOf } from "@affray/shared/forms/library";
import { rosterTemplate } from "@affray/shared/forms/roster-template";
import { spawnCommands } from "@affray/shared/forms/spawn";
import { LocalTable } from "@affray/shared/local-table";
import { isRefusal } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRosterFile } from "./roster-file.ts";
import { readRows } from "./roster-rows.ts";

async function read(content, game = "crimson-blues", abilities = []) {
  const ruleset = rulesets.find(({ id }) => id === game);
  const file = await readRosterFile(Buffer.from(content), ruleset);
  return isRefusal(file)
    ? file
    : readRows({ ruleset, settings: ruleset.settingsSchema.parse({}) }, file.spreadsheet, abilities);
}

const headings = "name,hidden,hp,chp,initiative,traits,weapon,profile,range";
const row = 'Zoë,yes,21,4,5,"animal, cryptid",Bite,1d6 DMG | BLD,2';
const clean = `${headings}\n${row}\n`;
const zoe = {
  name: "Zoë",
  hidden: true,
  sheet: { hp: 21, chp: 4, initiative: 5, traits: ["animal", "cryptid"] },
  weapons: [{ name: "Bite", profile: "1d6 DMG | BLD", range: 2 }],
  items: [],
  abilities: [],
  resources: [],
};
const separatedBy = (separator) => clean.replace(/,(?! )/g, separator);

test.each(
  Object.entries({
    clean,
    semicolons: separatedBy(";").replaceAll('"', ""),
    tabs: separatedBy("\t"),
    "spaces after commas": separatedBy(", "),
    "a sep= line": `sep=;\r\n${separatedBy(";")}`,
    "a byte order mark and CRLF": `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
    "UTF-16": Buffer.from(`\uFEFF${separatedBy("\t")}`, "utf16le"),
    "titles as headings": ` NAME ,Hidden?,H.P.,CHP,Initiative Bonus,Traits,Weapon 1,weapon_1_profile,Range (squares)\n${row}`,
    "a title": `Name, rank and number\n\n${separatedBy(";")}`,
    "empty rows and columns": `,,\n,${headings},,\n,,,,\n,${row},,\n\n`,
    "a row of totals": `${clean}Total,,21,4,5`,
    "the headings repeated": `${headings}\n${clean}`,
    "numbers and flags dressed up": `${headings}\nZoë,TRUE,21.0,"4,00",'+5,animal; cryptid;,Bite,1d6\u00a0DMG | BLD,2.0`,
    "only the second weapon": `${headings},weapon 2,profile 2,range 2\n${row.replace("Bite", "-,,n/a,Bite")}`,
  }),
)("a roster with %s reads the same", async (_, content) => {
  expect((await read(content)).creatures).toEqual([zoe]);
});

test.each([
  ["name,hp,chp\n\nA,1,1\nB,2.5,1", 'Row 4, column B ("hp"): Must be a whole number.'],
  ["name;hp;chp\nA;1.000;1", 'Row 2, column B ("hp"): "1.000" could be thousands or a decimal'],
  ["name,hp,chp\nA,0,1", 'Row 2, column B ("hp"): Must be at least 1.'],
  ["name,hp,chp\n,1,1", 'Row 2, column A ("name"): This is missing.'],
  ["name,hp\nA,1", 'Row 2, column "chp", which the file lacks: This is missing'],
  ["name,hp,chp,count\nA,1,1,0", 'Row 2, column D ("count"): Must be a whole number, 1 or more.'],
  ["name,hp,chp,count\nA,1,1,300\nB,1,1,300", "Row 3: A table may have at most 500 combatants."],
  ["name,hp,chp,hidden\nA,1,1,maybe", 'Row 2, column D ("hidden"): Must be yes or no'],
  ["name,hp,chp,traits\nA,1,1,animal,robot", "Row 2, column E: This cell has no heading."],
  ["name,hp,HP\nA,1,1", 'Row 1, column C ("HP"): Column B has that heading too.'],
  ['name,hp,chp\nA,"1,1\nB,1,1', "Row 2, column B: A quotation mark"],
  ["name,hp,chp,weapon,profile,weapon 2,profile 2\nA,1,1,,,Axe,1d6 DGM", 'Row 2, column G ("profile 2"): '],
  [
    "name,hp,chp,weapon,profile,weapon 2,profile 2\nA,1,1,Gun,1 DMG,Axe,",
    'Row 2, column G ("profile 2"): This is missing.',
  ],
  ["who,hp\nA,1", 'one of them "name"'],
  ["PK\x03\x04", "Save As"],
  [
    Buffer.from(clean, "latin1"),
    'Line 2 has a letter that is not in the UTF-8 encoding. Save the file again as "CSV UTF-8"',
  ],
])("%j is refused with its place", async (content, words) => {
  expect((await read(content)).error.message).toContain(words);
});

test.each([
  { count: 400, says: undefined },
  { count: 500, says: "at most 1 MB" },
])("$count creatures of 2.5 KB, in a row or in a library, are refused with: $says", async ({ count, says }) => {
  const traits = Array.from({ length: 30 }, (_, index) => `${index}`.padEnd(80, "x"));
  const creatures = Array(count).fill({ name: "A", sheet: { hp: 1, chp: 1, traits } });
  const library = JSON.stringify(libraryFileOf(rulesets[0].id, { creatures }));
  const error = says && { code: "too-large", message: expect.stringContaining(says) };
  expect((await read(`name,hp,chp,count,traits\nA,1,1,${count},"${traits}"`)).error).toEqual(error);
  expect((await readRosterFile(Buffer.from(library), rulesets[0])).error).toEqual(error);
});

test("a column that the game lacks is skipped, and the notes say so", async () => {
  const { notes } = await read("name,hp,chp,arms\nA,1,1,3");
  expect(notes).toEqual(['Skipped column D ("arms"), which this game does not have. Did you mean "arm"?']);
});

test("one side spelled in several ways is one side", async () => {
  const { creatures } = await read("name,side,hp,chp\nA,RED,1,1\nB,red.,1,1\nC,Blue,1,1");
  expect(creatures.map(({ side }) => side)).toEqual(["red", "red", "Blue"]);
});

test("a line of defences keeps its commas, along which a qualifier reaches", async () => {
  const line = "piercing, slashing from nonmagical attacks";
  const [{ sheet }] = (await read(`name,health,immunities\nA,9,"fire; ${line}"`, "aggravated")).creatures;
  expect(sheet.immunities).toEqual(["fire", line]);
});

test("a d20 roster has saves, defences, items and contingencies", async () => {
  const columns = "name,health,saves,Will,resistances,item,item heals,item range,below,contingencies heal";
  const cells = 'A,30,"Fort +5, Ref −1",2,"physical 10 (except silver, force); fire 5",Salve,2d8,3,5,1d6';
  const [{ sheet, items }] = (await read(`${columns}\n${cells}`, "wawn")).creatures;
  expect(sheet).toEqual({
    health: 30,
    saves: { fortitude: 5, reflex: -1, will: 2 },
    resistances: ["physical 10 (except silver, force)", "fire 5"],
    contingencies: [{ below: 5, heal: "1d6" }],
  });
  expect(items).toEqual([{ name: "Salve", amount: "2d8", range: 3 }]);
  const { error } = await read("name,health,weaknesses,resistances\nA,9,fire 5,fyre 5", "wawn");
  expect(error.message).toContain('Row 2, column D ("resistances"): ');
});

test.each(rulesets)("the template for $name imports as it is", async (ruleset) => {
  const { creatures, notes } = await read(rosterTemplate(ruleset), ruleset.id);
  const { sheet, weapon } = ruleset.typical;
  expect(creatures).toMatchObject(["Guard 1", "Guard 2"].map((name) => ({ name, sheet, weapons: [weapon] })));
  expect(notes).toEqual([]);
});

test("a template holds nothing that a spreadsheet would take for a formula", () => {
  const typical = { sheet: {}, weapon: { name: "=1+1", profile: '@"a", b' } };
  expect(rosterTemplate({ ...rulesets[0], typical })).toContain(`,'=1+1,"'@""a"", b",`);
});

test.each(rulesets)("whatever a roster for $name holds, it is refused or the rules take it", async (ruleset) => {
  const { sheet } = ruleset.typical;
  const heading = fc.constantFrom(...columnsOf(ruleset).flatMap(({ headings }) => headings), "profile 2", "__proto__");
  const cell = fc.oneof(
    fc.constantFrom("", "1", "3", "-2", "yes", "1d6", "fire 5", "will 2", "constructor"),
    fc.string(),
  );
  const table = fc.array(fc.tuple(heading, cell), { maxLength: 3 }).map((extra) => {
    const columns = [["name", "A"], ...Object.entries(sheet), ...extra];
    return [0, 1].map((line) => columns.map((column) => column[line]).join(",")).join("\n");
  });
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.oneof(table, table, fc.uint8Array()), async (content) => {
    const roster = await read(content, ruleset.id);
    outcomes.add(isRefusal(roster));
    if (isRefusal(roster)) return;
    const commands = spawnCommands(roster.creatures, { width: 40, height: 30 }, []);
    expect(new LocalTable(ruleset, seededDice(1)).send({ type: "batch", commands }).error).toBeUndefined();
  });
  await fc.assert(property, { seed: 4, numRuns: 320 });
  expect(outcomes.size).toBe(2);
});

const library = [
  { name: "Overwatch", when: "enemy-moves", do: [{ strike: "rifle" }] },
  { name: "Stop, thief!", spends: { breath: 1 }, resources: [{ id: "breath", name: "Breath", max: 2 }] },
  { name: "Twin" },
  { name: "twin", actions: 2 },
];
const withAbilities = (cell, weapon = "Bite,1d6 DMG") =>
  read(`name,hp,chp,weapon,profile,abilities\nZoë,9,1,${weapon},"${cell}"`, "crimson-blues", library);

test.each(["Overwatch, Stop, thief!", "OVERWATCH; stop thief", " over-watch ,\nStop, Thief, Overwatch"])(
  "the abilities %j come from the library, with their resources",
  async (cell) => {
    expect((await withAbilities(cell)).creatures).toMatchObject([
      {
        abilities: [{ name: "Overwatch", do: [{ strike: "bite" }] }, { name: "Stop, thief!" }],
        resources: [{ name: "Breath", max: 2 }],
      },
    ]);
  },
);

test.each([
  ["Overwach", undefined, `: The table's library has no ability "Overwach"; the nearest is "Overwatch".`],
  ["Twin", undefined, `: The table's library has several abilities called "Twin". Keep only one.`],
  ["Overwatch", ",", ', Overwatch: There is no weapon "rifle".'],
])("the ability %s is refused at its cell", async (cell, weapon, message) => {
  expect((await withAbilities(cell, weapon)).error.message).toBe(`Row 2, column F ("abilities")${message}`);
});
