import "./odds-card.css";
import type { CombatantOdds } from "@affray/shared/preview/odds";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { plural } from "@affray/shared/wording";
import type { JSX } from "preact";
import { type Seen, useTable } from "../table.ts";
import { useOdds } from "./odds.ts";

const mostColumns = 24;

/** Never rounds a possibility to 0% or a risk to 100%. */
function formatChance(chance: number): string {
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
  const isOffline = useTable().status.value === "reconnecting";
  const waiting = isOffline ? "The odds will come when the connection is back." : "Working out the odds…";
  const isGuess = odds?.combatants.some(({ defencesUnknown }) => defencesUnknown);
  return (
    <section class="odds" aria-label="Odds" aria-busy={!odds}>
      {victims.map(({ id, name, status, isAlly }) => {
        const figures = odds?.combatants.find((each) => each.id === id);
        return (
          <div key={id} class="odds-row">
            <p class="row">
              <strong class="truncated">{name}</strong>
              {isAlly && <span class="tag alarm">Ally</span>}
              {figures?.defencesUnknown && <span class="tag">Defences unknown</span>}
            </p>
            {figures && <Figures {...figures} isUp={status === "up"} />}
          </div>
        );
      })}
      <p class="muted">
        {odds ? `${odds.exact ? "Exact" : `Estimated from ${plural(odds.trials, "trial")}`}. ` : waiting}
        {isGuess && "Unknown defences are taken to be an ordinary creature's."}
      </p>
    </section>
  );
}

function Figures({ hit, critical, down, damage, mean, apart, isUp }: CombatantOdds & { isUp: boolean }): JSX.Element {
  const figures = [
    ["Hit", formatChance(hit)],
    ["Crit", formatChance(critical)],
    ...(isUp ? [["Down", down === undefined ? "?" : formatChance(down)]] : []),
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
