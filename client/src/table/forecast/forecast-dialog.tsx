import "../../design/progress.css";
import "../replay/replay.css";
import "./forecast.css";
import { limits } from "@affray/shared/limits";
import type { ForecastAnswer, ForecastProgress, ForecastReplay } from "@affray/shared/protocol/forecast-call";
import { recordOf } from "@affray/shared/protocol/view";
import { Timeline } from "@affray/shared/recap/timeline";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { Play, RotateCw } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { RoomForecasts } from "../../connection/room-forecasts.ts";
import { Button } from "../../design/button.tsx";
import { Dialog, openDialog } from "../../design/dialog.tsx";
import { SelectField } from "../../design/fields.tsx";
import { Replay } from "../replay/replay.tsx";
import { useTable } from "../table.ts";
import { type Chance, chanceIn, ForecastFigures, percent } from "./forecast-figures.tsx";

const counts = [200, 1_000, limits.forecastFights].map((count) => ({
  value: `${count}`,
  label: count.toLocaleString("en"),
}));

/** Each scene's latest figure, which the next stands beside. */
const lastChances = new Map<string, Chance | undefined>();

export function ForecastDialog({ scene }: { scene: string }): JSX.Element {
  const { api, view } = useTable();
  const [fights, setFights] = useState(1_000);
  const [{ done, won }, setProgress] = useState<ForecastProgress>({ done: 0, fights });
  const [outcome, setOutcome] = useState<{ answer: ForecastAnswer | Refusal; last: Chance | undefined }>();
  const running = useRef<AbortController>(undefined);

  async function run(): Promise<void> {
    const stopper = new AbortController();
    running.current = stopper;
    setOutcome(undefined);
    setProgress({ done: 0, fights });
    const answer = await new RoomForecasts(api).run(
      { scene, fights, replays: true },
      { signal: stopper.signal, onProgress: setProgress },
    );
    if (running.current !== stopper) return;
    setOutcome({ answer, last: lastChances.get(scene) });
    if (!isRefusal(answer)) lastChances.set(scene, chanceIn(answer));
  }
  useEffect(() => {
    void run();
    return () => running.current?.abort();
  }, [scene, fights]);

  const answer = outcome?.answer;
  const soFar = won !== undefined && done > 0 && (
    <p>
      The party won <strong>{percent(won / done)}</strong> of the first {plural(done, "fight")}.
    </p>
  );
  return (
    <Dialog title={`Forecast: ${recordOf(view.value.scenes, scene)?.name ?? "this scene"}`} shape="wide">
      <div class="row forecast-controls">
        <SelectField label="Fights" choices={counts} value={`${fights}`} onChange={(to) => setFights(Number(to))} />
        <Button icon={answer && RotateCw} onClick={answer ? run : () => running.current?.abort()}>
          {answer ? "Run again" : "Stop"}
        </Button>
      </div>
      {!answer && (
        <label class="stack">
          {`Fought ${done.toLocaleString("en")} of ${fights.toLocaleString("en")}…`}
          <progress class="progress" value={done} max={fights} />
        </label>
      )}
      <div class="stack" role="status">
        {answer &&
          (isRefusal(answer) ? (
            <p>{answer.error.message}</p>
          ) : (
            <ForecastFigures forecast={answer} last={outcome?.last} />
          ))}
      </div>
      {(!answer || isRefusal(answer)) && soFar}
      {answer && !isRefusal(answer) && answer.replays && (
        <div class="row forecast-controls">
          <WatchButton name="a typical fight" replay={answer.replays.typical} />
          <WatchButton name="the worst fight" replay={answer.replays.worst} />
        </div>
      )}
      <p class="muted">
        These are machine tactics, for every side: real players may do much better, or worse. Nothing on the table is
        changed.{scene !== view.value.scene && " The party is brought in as it is now."}
      </p>
    </Dialog>
  );
}

function WatchButton({ name, replay }: { name: string; replay: ForecastReplay }): JSX.Element {
  function watch(): void {
    const timeline = new Timeline(replay.opening, replay.entries);
    openDialog(
      <Dialog title={`Replay of ${name}`} shape="wide">
        <div class="replay-dialog stack">
          <Replay timeline={timeline} span={{ first: timeline.start + 1, last: timeline.end }} startAt={undefined} />
        </div>
      </Dialog>,
    );
  }
  return (
    <Button icon={Play} onClick={watch}>
      Watch {name}
    </Button>
  );
}
