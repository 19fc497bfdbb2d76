import "./replay.css";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Dialog } from "../../design/dialog.tsx";
import { Checkbox, SelectField } from "../../design/fields.tsx";
import { Loading, useLoaded } from "../../design/loading.tsx";
import { useTable } from "../table.ts";
import { RecapSheet } from "./recap-sheet.tsx";
import { Replay } from "./replay.tsx";
import { type Chapter, fetchReplayLog, type ReplayLog } from "./replay-log.ts";

const tabs = ["Replay", "Recap"] as const;
type Tab = (typeof tabs)[number];

/** The past, as this member saw it. Play goes on behind it. */
export function ReplayDialog({ first }: { first: Tab }): JSX.Element {
  const { api, isGm } = useTable();
  const [tab, setTab] = useState(first);
  const [chosen, setChosen] = useState<string>();
  const [startAt, setStartAt] = useState<number>();
  // A recap is made to be shared, so the GM's starts without the secrets.
  const [secrets, setSecrets] = useState<Record<Tab, boolean>>({ Replay: true, Recap: false });
  const isPublic = isGm && !secrets[tab];
  const [loaded] = useLoaded(() => fetchReplayLog(api, isPublic ? "spectator" : undefined), [api, isPublic]);
  // The other version is still loaded for one frame after a switch, and it must not flash on a stream.
  const replayLog = isRefusal(loaded) || loaded?.isPublic === isPublic ? loaded : undefined;

  function choose(value: string): void {
    setChosen(value);
    setStartAt(undefined);
  }
  function showSecrets(isShown: boolean): void {
    setSecrets({ ...secrets, [tab]: isShown });
    setStartAt(undefined);
  }
  function watch(seq: number): void {
    setSecrets({ ...secrets, Replay: secrets.Recap });
    setStartAt(seq);
    setTab("Replay");
  }

  const chapters = isRefusal(replayLog) ? undefined : replayLog?.chapters;
  const chapterIn = (among: ReplayLog["chapters"]): Chapter => among.find(({ value }) => value === chosen) ?? among[0];
  return (
    <Dialog title="Replay and recap" shape="wide">
      <div class="replay-dialog stack">
        <div class="row replay-dialog-choices">
          {chapters && (
            <SelectField label="Show" choices={chapters} value={chapterIn(chapters).value} onChange={choose} />
          )}
          {tabs.map((each) => (
            <Button key={each} pressed={tab === each} onClick={() => setTab(each)}>
              {each}
            </Button>
          ))}
        </div>
        {isGm && <Checkbox label="Include what players did not see" value={secrets[tab]} onChange={showSecrets} />}
        <Loading of={replayLog} waiting="Reading the log…">
          {({ timeline, chapters }) =>
            tab === "Replay" ? (
              <Replay key={chosen} timeline={timeline} span={chapterIn(chapters)} startAt={startAt} />
            ) : (
              <RecapSheet timeline={timeline} chapter={chapterIn(chapters)} onWatch={watch} />
            )
          }
        </Loading>
      </div>
    </Dialog>
  );
}
