import "./odds-card.css";
import type { CombatantOdds } from "@affray/shared/preview/odds";
import type { StrikeCommand } from "@affray/shared/preview/rehearsal";
import { plural } from "@affray/shared/wording";
import type { JSX } from "preact";
import { type Seen, useTable } from "../table.ts";
import { useOdds } from "./odds.ts";

const mostColumns = 24;
const mostConditions = 3;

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
            {figures && <Figures {...figures} isUp={status === "up"} isAbility={command.type === "use"} />}
          </div>
        );
      })}
      <p class="muted">
        {odds ? `${odds.exact ? "Exact" : `Estimated from ${plural(odds.trials, "trial")}`}. ` : waiting}
        {isGuess && "A figure with ? is a guess, for an ordinary creature."}
      </p>
    </section>
  );
}

/** An ability shows only the figures that bear on it: one that rolls no attack has no chance to hit. */
function Figures(odds: CombatantOdds & { isUp: boolean; isAbility: boolean }): JSX.Element {
  const { hit, critical, down, damage, mean, apart, healed, saves, conditions, isUp, isAbility } = odds;
  const isRolled = !isAbility || (saves.length === 0 && (critical > 0 || (hit > 0 && hit < 1 - 1e-9)));
  const isHarmful = !isAbility || mean > 0;
  const chanceOf = (...degrees: string[]): number =>
    saves.reduce((sum, { degree, chance }) => sum + (degrees.includes(degree) ? chance : 0), 0);
  const figures = [
    isRolled && ["Hit", formatChance(hit)],
    isRolled && ["Crit", formatChance(critical)],
    saves.length > 0 && !isRolled && ["Fails", formatChance(chanceOf("failure", "critical failure"))],
    chanceOf("critical failure") > 0 && !isRolled && ["Crit fail", formatChance(chanceOf("critical failure"))],
    isHarmful && isUp && ["Down", down === undefined ? "?" : formatChance(down)],
    isHarmful && ["Mean", mean.toFixed(1)],
    healed > 0 && ["Heals", healed.toFixed(1)],
    ...apart.map(({ label, mean: amount }) => [label, amount.toFixed(1)]),
  ].filter((figure) => figure !== false);
  // The game's own conditions follow from the wounds, which "Down" already tells of, and which may only be guessed.
  const { ruleset, settings } = useTable();
  const own = ruleset.conditions?.(settings.value) ?? [];
  const gains = conditions
    .filter(({ label }) => !own.some((each) => each.label === label))
    .sort((a, b) => b.chance - a.chance)
    .slice(0, mostConditions);
  return (
    <>
      <dl>
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{odds.defencesUnknown && figure !== "?" ? <span class="muted">{figure}?</span> : figure}</dd>
          </div>
        ))}
      </dl>
      <DamageChart damage={damage.filter(({ amount }) => amount > 0)} />
      <p class="odds-remark">
        {gains.map(({ label, chance }) => (
          <span key={label} class="tag">
            {label}: {formatChance(chance)}
          </span>
        ))}
        {gains.length + figures.length === 0 && "No harm, healing or new condition."}
      </p>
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
