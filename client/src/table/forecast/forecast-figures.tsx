import { limits } from "@affray/shared/limits";
import type { Forecast } from "@affray/shared/protocol/autoplay";
import { plural } from "@affray/shared/wording";
import type { JSX } from "preact";

export interface Chance {
  side: string;
  share: number;
  margin: number;
}

/** The party's, or where there is no party, the favourite's. */
export function chanceIn({ sides, party, fights }: Forecast): Chance | undefined {
  const chances = Object.entries(sides).map(([side, { wins, margin }]) => ({ side, share: wins / fights, margin }));
  return chances.find(({ side }) => side === party) ?? chances.sort((a, b) => b.share - a.share)[0];
}

/** What happened even once is not rounded to never, nor the other way about. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

const formatMargin = ({ margin }: Chance): string => `± ${(margin * 100).toFixed(1)}`;

export function ForecastFigures({ forecast, last }: { forecast: Forecast; last: Chance | undefined }): JSX.Element {
  const { fights, unfinished, draws, party, unplayed } = forecast;
  const chance = chanceIn(forecast);
  const everyone = Object.entries(forecast.combatants).map(([id, each]) => ({ ...each, id }));
  const ours = everyone.filter(({ side }) => side === chance?.side).sort((a, b) => b.down - a.down);
  const [deadliest] = everyone.filter(({ side }) => side !== chance?.side).sort((a, b) => b.dealt - a.dealt);
  return (
    <div class="forecast">
      {chance && (
        <section class="stack">
          <h3 class="eyebrow">{party === null ? `Chance for ${chance.side}` : "The party's chance"}</h3>
          <p>
            <strong class="forecast-chance">{percent(chance.share)}</strong> {formatMargin(chance)}
          </p>
          {last?.side === chance.side && <p>{`Last time: ${percent(last.share)} ${formatMargin(last)}`}</p>}
          {draws > 0 && <p class="muted">{plural(draws, "fight")} left nobody standing.</p>}
          {unfinished > 0 && (
            <p class="muted">{`${plural(unfinished, "fight")} had no winner after ${limits.forecastRounds} rounds.`}</p>
          )}
        </section>
      )}
      <section class="stack">
        <h3 class="eyebrow">Who is likely to fall</h3>
        <table class="forecast-falls">
          <thead>
            <tr>
              <th>Who</th>
              <th>Falls</th>
              <th>Dies</th>
            </tr>
          </thead>
          <tbody>
            {ours.map(({ id, name, down, dead }) => (
              <tr key={id}>
                <th scope="row">{name}</th>
                <td>{percent(down / fights)}</td>
                <td>{percent(dead / fights)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <section class="stack">
        <h3 class="eyebrow">The deadliest foe</h3>
        {deadliest && deadliest.dealt > 0 ? (
          <p>
            <strong>{deadliest.name}</strong> deals {deadliest.dealt.toFixed(1)} damage and brings down{" "}
            {deadliest.felled.toFixed(1)} in an average fight.
          </p>
        ) : (
          <p>No foe dealt any damage.</p>
        )}
      </section>
      {unfinished < fights && <RoundsChart {...forecast.rounds} />}
      {unplayed.length > 0 && (
        <section class="stack">
          <h3 class="eyebrow">Only text, so not played</h3>
          <p>{unplayed.map(({ name, ability }) => `${ability} (${name})`).join(", ")}</p>
        </section>
      )}
    </div>
  );
}

function RoundsChart({ counts, min, max, median }: Forecast["rounds"]): JSX.Element {
  const tallest = Math.max(...counts);
  const labelEvery = Math.ceil((max - min + 1) / 10);
  const usual = plural(median, "round");
  const words = min === max ? `Always ${usual}.` : `Usually ${usual}; from ${min} to ${max}.`;
  return (
    <section class="stack">
      <h3 class="eyebrow">How many rounds</h3>
      <div class="forecast-rounds" aria-hidden="true">
        {counts.slice(min, max + 1).map((count, index) => (
          <div key={index} title={`${plural(min + index, "round")}: ${plural(count, "fight")}`}>
            <i style={{ height: `${(4.5 * count) / tallest}rem` }} />
            <span>{index % labelEvery === 0 && min + index}</span>
          </div>
        ))}
      </div>
      <p class="muted">{words}</p>
    </section>
  );
}
