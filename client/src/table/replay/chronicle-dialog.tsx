import "./replay.css";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Dialog } from "../../design/dialog.tsx";
import { SelectField } from "../../design/fields.tsx";
import { useTable } from "../table.ts";
import { type Chronicle, fetchChronicle } from "./chronicle.ts";
import { RecapSheet } from "./recap-sheet.tsx";
import { Replay } from "./replay.tsx";

type Tab = "Replay" | "Recap";

/** The past, as this member saw it. Play goes on behind it. */
export function ChronicleDialog({ first }: { first: Tab }): JSX.Element {
  const { api } = useTable();
  const [chronicle, setChronicle] = useState<Chronicle | Refusal>();
  useEffect(() => void fetchChronicle(api).then(setChronicle), [api]);
  return (
    <Dialog title="Replay and recap" shape="wide">
      <div class="chronicle stack">
        {chronicle && !isRefusal(chronicle) ? (
          <Tabs chronicle={chronicle} first={first} />
        ) : (
          <p class={chronicle ? "fault" : "muted"} role="status">
            {chronicle?.error.message ?? "Reading the log…"}
          </p>
        )}
      </div>
    </Dialog>
  );
}

function Tabs({ chronicle: { timeline, chapters }, first }: { chronicle: Chronicle; first: Tab }): JSX.Element {
  const [tab, setTab] = useState(first);
  const [chosen, setChosen] = useState(chapters[0].value);
  const [startAt, setStartAt] = useState<number>();
  const chapter = chapters.find(({ value }) => value === chosen) ?? chapters[0];
  function choose(value: string): void {
    setChosen(value);
    setStartAt(undefined);
  }
  function watch(seq: number): void {
    setStartAt(seq);
    setTab("Replay");
  }
  return (
    <>
      <div class="row chronicle-choices">
        <SelectField label="Show" choices={chapters} value={chosen} onChange={choose} />
        {(["Replay", "Recap"] as const).map((each) => (
          <Button key={each} pressed={tab === each} onClick={() => setTab(each)}>
            {each}
          </Button>
        ))}
      </div>
      {tab === "Replay" ? (
        <Replay key={chosen} timeline={timeline} stretch={chapter} startAt={startAt} />
      ) : (
        <RecapSheet key={chosen} timeline={timeline} chapter={chapter} onWatch={watch} />
      )}
    </>
  );
}
