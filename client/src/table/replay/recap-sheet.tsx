import { recapOf, type Tally } from "@affray/shared/recap/recap";
import { formatSpending } from "@affray/shared/recap/spending";
import type { Timeline } from "@affray/shared/recap/timeline";
import { formatFall, formatRecap, tallyColumns } from "@affray/shared/recap/wording";
import { Download, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { CopyButton } from "../../design/copy-button.tsx";
import { saveFile } from "../../design/saving.ts";
import { useTable } from "../table.ts";
import type { Chapter } from "./replay-log.ts";

interface SheetProps {
  timeline: Timeline;
  chapter: Chapter;
  onWatch(seq: number): void;
}

export function RecapSheet({ timeline, chapter, onWatch }: SheetProps): JSX.Element {
  const { view } = useTable();
  const recap = useMemo(() => recapOf(timeline, chapter), [timeline, chapter]);
  const title = `${view.value.name}: ${chapter.label}`;
  const markdown = formatRecap(title, recap);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard.
    <section class="recap stack" aria-label="Recap" tabIndex={0}>
      {recap.tallies.length > 0 ? <TallyTable tallies={recap.tallies} /> : <p>Nobody was hurt.</p>}
      {recap.falls.length > 0 && (
        <div>
          <h3 class="eyebrow">Who fell</h3>
          <ol>
            {recap.falls.map((fall, index) => (
              <li key={index}>
                <Button variant="quiet" class="menu-item" icon={Play} onClick={() => onWatch(fall.seq)}>
                  {formatFall(fall)}
                </Button>
              </li>
            ))}
          </ol>
        </div>
      )}
      {recap.spending.length > 0 && (
        <div>
          <h3 class="eyebrow">What it took</h3>
          {recap.spending.map((spending, index) => (
            <p key={index}>{formatSpending(spending)}</p>
          ))}
        </div>
      )}
      <div class="row">
        <CopyButton text={markdown} what="as Markdown" />
        <Button icon={Download} onClick={() => saveFile(new Blob([markdown], { type: "text/markdown" }), title, "md")}>
          Save as Markdown
        </Button>
      </div>
    </section>
  );
}

/** The chart is a column of the table, so that each bar has its number beside it. */
function TallyTable({ tallies }: { tallies: readonly Tally[] }): JSX.Element {
  const most = Math.max(1, ...tallies.flatMap(({ dealt, taken }) => [dealt.amount, taken.amount]));
  return (
    <table class="recap-table">
      <thead>
        <tr>
          <th scope="col">Combatant</th>
          <th scope="col" class="recap-chart">
            <span class="recap-key dealt">Dealt</span> <span class="recap-key taken">Taken</span>
          </th>
          {tallyColumns.map(({ heading }) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {tallies.map((tally) => (
          <tr key={tally.id}>
            <th scope="row">{tally.name}</th>
            <td class="recap-chart">
              {(["dealt", "taken"] as const).map((kind) => (
                <div
                  key={kind}
                  class={`recap-bar ${kind}`}
                  style={{ width: `${(100 * tally[kind].amount) / most}%` }}
                />
              ))}
            </td>
            {tallyColumns.map(({ heading, cell }) => (
              <td key={heading}>{cell(tally)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
