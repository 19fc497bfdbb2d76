import { expect, test } from "vitest";
import { migrate } from "./migrations.ts";

const played = { markers: ["Prone", "Marked"], flatCheckDc: 15 };
const changesOf = (...changes) => migrate("entry", 1, { changes, showing: { changes: [] }, head: {} }).changes;

test("a table from format 1 keeps its markers, and starts no new rule", () => {
  const { table } = migrate("snapshot", 1, { state: { table: [{ id: "table", settings: played }] } }).state;
  expect(table[0].settings).toMatchObject({ ...played, conditions: [], flanking: false });
});

test("both sides of a change of settings are migrated, and a renaming gains none", () => {
  const sides = { before: { settings: played }, after: { settings: { ...played, flatCheckDc: 11 } } };
  const renaming = { collection: "table", id: "table", before: { name: "A" }, after: { name: "B" } };
  const [change, renamed] = changesOf({ collection: "table", id: "table", ...sides }, renaming);
  expect([change.before.settings, change.after.settings]).toMatchObject([{ flanking: false }, { flanking: false }]);
  expect(renamed).toEqual(renaming);
});

test("a combatant that was added gains the new fields, and an edit to one does not", () => {
  const edit = { collection: "combatants", id: "a", before: { status: "up" }, after: { status: "down" } };
  const [added, edited] = changesOf({ collection: "combatants", id: "a", before: null, after: { id: "a" } }, edit);
  expect(added).toMatchObject({ before: null, after: { abilities: [], resources: [], recharging: [] } });
  expect(edited).toEqual(edit);
});
