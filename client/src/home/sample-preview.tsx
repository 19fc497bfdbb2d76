import { seededDice } from "@affray/shared/dice/seeded-dice";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { outcomesOf } from "@affray/shared/ledger/outcomes";
import { LocalTable } from "@affray/shared/local-table";
import type { LogEntry } from "@affray/shared/protocol/log";
import { isRefusal } from "@affray/shared/refusal";
import { gm, viewerOf } from "@affray/shared/visibility/audience";
import { wallsOf } from "@affray/shared/visibility/views";
import type { JSX } from "preact";
import { memo } from "../design/memo.ts";
import { BoardLayers } from "../table/board/board-layers.tsx";
import { Ledger } from "../table/log/ledger.tsx";

const mostTries = 20;

function setSample(ruleset: Ruleset): LocalTable {
  const table = new LocalTable(ruleset, seededDice(3));
  table.send({ type: "batch", commands: [...(ruleset.sample?.commands ?? [])] });
  return table;
}

export const SampleMap = memo(({ ruleset }: { ruleset: Ruleset }) => {
  const table = setSample(ruleset);
  const view = table.view();
  const { width, height } = view.board;
  const walls = wallsOf({ ruleset, state: table.checkpoint.state, sees: viewerOf(gm) });
  return (
    <svg
      viewBox={`${width / 8} ${height / 10} ${width * 0.75} ${height * 0.8}`}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <BoardLayers ruleset={ruleset} view={view} walls={new Map(walls.map((wall) => [wall.id, wall]))} />
    </svg>
  );
});

/** The sample's first combatant attacks its first foe until a blow tells. */
function firstWound(ruleset: Ruleset): LogEntry | undefined {
  const table = setSample(ruleset);
  const combatants = Object.entries(table.view().combatants);
  const [actor, attacker] = combatants[0] ?? [];
  const [target] = combatants.find(([, { side }]) => side !== attacker?.side) ?? [];
  for (let tries = 0; tries < mostTries; tries++) {
    const entry = table.send({ type: "attack", actor, target, weapon: attacker?.weapons?.[0]?.id, force: true });
    if (!isRefusal(entry) && outcomesOf(entry.ledger).get(target ?? "")?.dealt) return entry;
  }
  return undefined;
}

export function SampleLedger({ ruleset }: { ruleset: Ruleset }): JSX.Element | null {
  const entry = firstWound(ruleset);
  if (!entry) return null;
  return (
    <figure class="card specimen">
      <figcaption>
        <span class="eyebrow">From a fight in {ruleset.name}</span>
        <strong>{entry.text}</strong>
      </figcaption>
      <Ledger ledger={entry.ledger} />
    </figure>
  );
}
