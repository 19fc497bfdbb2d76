import type { CombatantOdds, Odds } from "@affray/shared/preview/odds";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { plural } from "@affray/shared/wording";
import { type Remote, wrap } from "comlink";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Seen, useTable } from "../table.ts";
import type { Reckon } from "./odds-worker.ts";

const mostColumns = 24;
let reckon: Remote<Reckon> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Starts the worker ahead of the first question. */
export function wakeOdds(): Remote<Reckon> {
  reckon ??= wrap<Reckon>(new Worker(new URL("./odds-worker.ts", import.meta.url), { type: "module" }));
  return reckon;
}

function useOdds(command: StrikeCommand): Odds | undefined {
  const table = useTable();
  const knowledge = table.knowledge.value;
  const [odds, setOdds] = useState<Odds>();
  useLayoutEffect(() => {
    let isWanted = true;
    setOdds(undefined);
    // A moving pointer asks faster than the worker answers, so a question that is stale by its turn is dropped.
    const ask = async (): Promise<void> => {
      const { ruleset: _, ...known } = knowledge;
      const answer = isWanted ? await wakeOdds()(known, table.onScene(command)) : undefined;
      if (isWanted) setOdds(answer);
    };
    queue = queue.then(ask, ask);
    return () => {
      isWanted = false;
    };
  }, [knowledge, command]);
  return odds;
}

/** Never rounds a possibility to 0% or a risk to 100%. */
export function formatChance(chance: number): string {
  const percent = Math.round(chance * 100);
  if (percent === 0 && chance > 1e-9) return "<1%";
  return percent === 100 && chance < 1 - 1e-9 ? ">99%" : `${percent}%`;
}

interface OddsProps {
  command: StrikeCommand;
  victims: readonly (Seen & { isAlly: boolean })[];
}

export function OddsCard({ command, victims }: OddsProps): JSX.Element {
  const odds = useOdds(command);
  const isGuess = odds?.combatants.some(({ defencesUnknown }) => defencesUnknown);
  return (
    <section class="odds" aria-label="Odds" aria-busy={!odds}>
      {victims.map(({ id, name, isAlly }) => {
        const figures = odds?.combatants.find((each) => each.id === id);
        return (
          <div key={id} class="odds-row">
            <p class="row">
              <strong class="truncated">{name}</strong>
              {isAlly && <span class="tag ally">Ally</span>}
              {figures?.defencesUnknown && <span class="tag">Defences unknown</span>}
            </p>
            {figures && <Figures {...figures} />}
          </div>
        );
      })}
      <p class="muted">
        {odds ? `${odds.exact ? "Exact" : `From ${plural(odds.trials, "trial")}`}. ` : "Working out the odds…"}
        {isGuess && "Unknown defences are taken to be an ordinary creature's."}
      </p>
    </section>
  );
}

function Figures({ hit, critical, down, damage, mean, apart }: CombatantOdds): JSX.Element {
  const figures = [
    ["Hit", formatChance(hit)],
    ["Crit", formatChance(critical)],
    ["Down", down === undefined ? "?" : formatChance(down)],
    ["Mean", mean.toFixed(1)],
    ...apart.map(({ label, mean: amount }) => [label, amount.toFixed(1)]),
  ];
  return (
    <>
      <dl>
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <DamageChart damage={damage.filter(({ amount }) => amount > 0)} />
    </>
  );
}

function DamageChart({ damage }: Pick<CombatantOdds, "damage">): JSX.Element | null {
  const [least, most] = [damage[0]?.amount, damage.at(-1)?.amount];
  if (least === undefined || most === undefined) return null;
  const step = Math.ceil((most - least + 1) / mostColumns);
  const columns = Array.from({ length: Math.floor((most - least) / step) + 1 }, (_, column) =>
    damage.reduce((sum, { amount, chance }) => sum + (Math.floor((amount - least) / step) === column ? chance : 0), 0),
  );
  const tallest = Math.max(...columns);
  return (
    <div class="damage-chart" role="img" aria-label={`Damage from ${least} to ${most}`}>
      <svg viewBox={`0 0 ${columns.length} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={columns.map((chance, column) => `M${column + 0.1} 1v${-chance / tallest}h0.8V1z`).join("")} />
      </svg>
      <span>{least}</span>
      <span>{most}</span>
    </div>
  );
}
