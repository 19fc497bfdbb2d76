import type * as Rules from "@affray/shared/index";
import { granted } from "@affray/shared/refusal";
import { formatFigure, type Report } from "../reports/report.ts";

const fights = 1_000;
const attacks = 20_000;

function cpuMsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1_000;
}

/** Two fighters and two archers a side, ten squares apart. */
function fourAgainstFour({ LocalTable, seededDice, wawn }: typeof Rules, health: number): Rules.LocalTable {
  const table = new LocalTable(wawn, seededDice(1));
  const sword = { id: "weapon", name: "Sword", profile: "1d8+3 slashing", bonus: 5 };
  const bow = { id: "weapon", name: "Bow", profile: "1d6+3 piercing", bonus: 5, range: 16 };
  for (const [side, x] of Object.entries({ red: 10, blue: 20 })) {
    for (const [index, weapon] of [bow, sword, sword, bow].entries()) {
      const [id, sheet] = [`${side}-${index}`, { health, psyche: 20, ac: 14 }];
      granted(table.send({ type: "add", id, name: id, side, at: [x, 10 + 2 * index], sheet, weapons: [weapon] }));
    }
  }
  return table;
}

function costOfAttackMs(rules: typeof Rules): number {
  const table = fourAgainstFour(rules, 1_000_000);
  const shoot = (): void => {
    for (let count = 0; count < attacks; count++)
      granted(table.send({ type: "attack", actor: "red-0", weapon: "weapon", target: "blue-0" }));
    table.entries.length = 0;
  };
  shoot();
  return cpuMsOf(shoot) / attacks;
}

export async function timeForecasts(): Promise<Report> {
  // The built package, as a server runs it. The loader that runs this file makes each closure dearer.
  const rules: typeof Rules = await import(new URL("../../../dist/lib/rules.js", import.meta.url).href);
  const { LocalTable, replayFight, rulesets, runFights, seededDice, stageForecast, summarise } = rules;
  const measure = (name: string, { ruleset, state }: Rules.LocalTable) => {
    console.error(`Forecasting ${name}...`);
    const staged = granted(stageForecast(ruleset, state, { fights }));
    let results: Rules.FightResult[] = [];
    const ms = cpuMsOf(() => {
      results = runFights(ruleset, staged, 0, fights);
    });
    const { unfinished, rounds, typical } = summarise(staged, results);
    const shots = replayFight(ruleset, staged, typical).entries.flatMap(({ cues = [] }) => cues);
    const attacksInTypical = shots.filter(({ kind }) => kind === "shot").length;
    return { name, msPerFight: ms / fights, rounds: rounds.mean, attacksInTypical, unfinished };
  };
  const attackMs = costOfAttackMs(rules);
  const plain = measure("four against four", fourAgainstFour(rules, 24));
  const samples = rulesets.map((ruleset) =>
    measure(`${ruleset.name} sample`, LocalTable.sample(ruleset, seededDice(1))),
  );
  return {
    title: `Forecasts of ${formatFigure(fights)} fights, on one thread`,
    rows: [
      ["fight", "fights a CPU-second", "mean rounds", "attacks in a typical one", "unfinished"],
      ...[plain, ...samples].map(({ name, msPerFight, rounds, attacksInTypical, unfinished }) => [
        name,
        ...[1_000 / msPerFight, rounds, attacksInTypical, unfinished].map(formatFigure),
      ]),
    ],
    notes: [`One attack through LocalTable takes ${formatFigure(attackMs * 1_000)} µs of CPU.`],
    targets: [
      { name: "four against four, in attacks' worth of CPU", value: plain.msPerFight / attackMs, most: 200 },
      { name: "four against four, in ms of CPU (150 a second)", value: plain.msPerFight, most: 1_000 / 150 },
      ...samples.map(({ name, unfinished }) => ({ name: `${name}, unfinished`, value: unfinished, most: 9 })),
    ],
    figures: { attackMs, plain, samples },
  };
}
