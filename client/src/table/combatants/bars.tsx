import "./combatants.css";
import type { PoolInfo, Ruleset } from "@affray/shared/engine/ruleset";
import { type Band, type CombatantView, type PoolView, recordOf } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { bandWords } from "./looks.ts";

export type Level = PoolInfo & PoolView;

/** A pool, with the tracks of damage that are drawn in it. */
type Bar = Level & { tracks: Level[] };

interface BarsProps {
  ruleset: Ruleset;
  combatant: CombatantView;
}

export function barsOf(ruleset: Ruleset, { pools = {} }: CombatantView): Bar[] {
  const levels = ruleset.pools.flatMap((info) => {
    const pool = recordOf(pools, info.id);
    return pool ? [{ ...info, ...pool }] : [];
  });
  return levels
    .filter(({ within }) => within === undefined)
    .map((level) => ({ ...level, tracks: levels.filter(({ within }) => within === level.id) }));
}

/** A bar in a box 100 wide and 10 high. Stripes tell the first track and lost max apart without their colours. */
function BarShape({ bar, place }: { bar: Bar; place: number }): JSX.Element {
  const { value, max, full = max, apparent, tracks } = bar;
  const along = (amount: number): number => Math.min(100, Math.max(0, (100 * amount) / (full || 1)));
  const span = (kind: string, from: number, to: number): JSX.Element | false =>
    to > from && <path key={kind} class={kind} d={`M${along(from)} 5H${along(to)}`} />;
  const startOf = (index: number): number => tracks.slice(0, index).reduce((sum, track) => sum + track.value, value);
  return (
    <g class="bar">
      <rect width={100} height={10} />
      {span(value <= max / 4 && tracks.length === 0 ? "low" : `level-${place % 2}`, 0, value)}
      {tracks.map((_, index) => span(`track-${index % 2}`, startOf(index), startOf(index + 1)))}
      {span("lost", max, full)}
      {apparent && <rect class="apparent" x={Math.min(97, along(apparent.value))} width={3} height={10} />}
    </g>
  );
}

const bandSteps: Record<Band, number> = { unhurt: 4, hurt: 3, "badly-hurt": 2, "near-down": 1, out: 0 };

/** Four pips, in the same box, for someone whose numbers are closed. */
function BandShape({ band }: { band: Band }): JSX.Element {
  const steps = bandSteps[band];
  return (
    <g class="bar">
      <rect width={100} height={10} />
      <path class={`pips ${steps > 1 ? "level-0" : "low"}`} d={`M0 5H${steps * 25}`} />
    </g>
  );
}

/** All of a combatant's bars, stacked in a box of the given size. */
export function MiniBars(props: BarsProps & { x?: number; y?: number; width?: number; height?: number }): JSX.Element {
  const { ruleset, combatant, ...box } = props;
  const bars = barsOf(ruleset, combatant);
  const height = Math.max(1, bars.length) * 13 - 3;
  return (
    <svg class="mini-bars" viewBox={`0 0 100 ${height}`} preserveAspectRatio="none" aria-hidden="true" {...box}>
      {bars.length === 0 && <BandShape band={combatant.band} />}
      {bars.map((bar, place) => (
        <g key={bar.id} transform={`translate(0 ${place * 13})`}>
          <BarShape bar={bar} place={place} />
        </g>
      ))}
    </svg>
  );
}

export function PoolBar({ bar, place }: { bar: Bar; place: number }): JSX.Element {
  const { label, value, max, full, apparent, tracks } = bar;
  return (
    <div class="pool">
      <span>{label}</span>
      <strong>
        {value} / {max}
      </strong>
      <svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
        <BarShape bar={bar} place={place} />
      </svg>
      <small>
        {tracks.map((track, index) => (
          <span key={track.id} class={`key track-${index % 2}`}>
            {track.label} {track.value}
          </span>
        ))}
        {full !== undefined && <span class="key lost">Lost max {full - max}</span>}
        {apparent && (
          <span class="key apparent">
            True {value} / {max}, seems {apparent.value} / {apparent.max}
          </span>
        )}
      </small>
    </div>
  );
}

/** The bars with their names and numbers, or the band in words. */
export function PoolBars({ ruleset, combatant }: BarsProps): JSX.Element {
  const bars = barsOf(ruleset, combatant);
  return (
    <div class="pools">
      {bars.length === 0 && (
        <div class="pool">
          <span>Looks</span>
          <strong>{bandWords[combatant.band]}</strong>
          <MiniBars ruleset={ruleset} combatant={combatant} />
        </div>
      )}
      {bars.map((bar, place) => (
        <PoolBar key={bar.id} bar={bar} place={place} />
      ))}
    </div>
  );
}
