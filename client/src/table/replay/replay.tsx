import type { LogEntry } from "@affray/shared/protocol/log";
import { type LogSpan, undoneIn } from "@affray/shared/recap/fights";
import type { Moment, Timeline } from "@affray/shared/recap/timeline";
import { Pause, Play, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { shotOf } from "../../overlay/framing.ts";
import { BoardLayers } from "../board/board-layers.tsx";
import { Camera } from "../board/camera.ts";
import { Effects } from "../board/effects.tsx";
import { TurnOrder } from "../combatants/turn-order.tsx";
import { Handout } from "../handouts/handout.tsx";
import { Ledger } from "../log/ledger.tsx";
import { LogLine } from "../log/log-line.tsx";
import { useTable } from "../table.ts";

const speeds = [1, 2, 4];

/** Long enough to read its line, and longer when there are dice to look at. */
function dwellMs(entry: LogEntry | undefined): number {
  return entry && entry.ledger.length > 0 ? 2_400 : 1_000;
}

export function Replay({
  timeline,
  span,
  startAt,
}: {
  timeline: Timeline;
  span: LogSpan;
  startAt: number | undefined;
}): JSX.Element {
  const { ruleset } = useTable();
  const [start, end] = [span.first - 1, span.last];
  const [seq, setSeq] = useState(startAt ?? start);
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const undone = useMemo(() => undoneIn(timeline.entries), [timeline]);
  const moment = timeline.at(seq);
  const entry = seq > start ? timeline.entry(seq) : undefined;
  const shown = entry?.changes.find((change) => change.collection === "handouts")?.value;

  useEffect(() => {
    if (!isPlaying) return;
    if (seq >= end) return setPlaying(false);
    const timer = setTimeout(() => setSeq(seq + 1), dwellMs(entry) / speed);
    return () => clearTimeout(timer);
  }, [isPlaying, seq, end, speed, entry]);

  function goTo(wanted: number): void {
    setPlaying(false);
    setSeq(Math.max(start, Math.min(end, wanted)));
  }

  function togglePlaying(): void {
    if (seq >= end) setSeq(start);
    setPlaying(!isPlaying);
  }

  const place = `${seq - start} of ${end - start}`;
  return (
    <div class="replay">
      <div class="replay-order">
        {moment.view.round > 0 ? (
          <TurnOrder ruleset={ruleset} view={moment.view} />
        ) : (
          <p class="muted">No fight is running.</p>
        )}
      </div>
      <Stage moment={moment} entry={entry} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long ledger is scrolled by keyboard. */}
      <section class="replay-entry" aria-label="This entry" tabIndex={0}>
        <div aria-live={isPlaying ? "off" : "polite"}>
          {entry ? (
            <LogLine entry={{ ...entry, ledger: [] }} isUndone={undone.has(seq)} />
          ) : (
            <p class="muted">{end > start ? "Press Play, or drag the slider." : "Nothing has happened yet."}</p>
          )}
        </div>
        {shown && <Handout {...shown} />}
        {entry && entry.ledger.length > 0 && <Ledger ledger={entry.ledger} />}
      </section>
      <div class="row replay-controls">
        <Button icon={StepBack} label="Previous entry" onClick={() => goTo(seq - 1)} />
        <Button
          variant="primary"
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? "Pause" : "Play"}
          onClick={togglePlaying}
        />
        <Button icon={StepForward} label="Next entry" onClick={() => goTo(seq + 1)} />
        <input
          type="range"
          aria-label="Entry"
          aria-valuetext={place}
          min={start}
          max={end}
          value={seq}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
        />
        <span class="muted">{place}</span>
        <Button label={`Speed ${speed}×`} onClick={() => setSpeed(speeds[speeds.indexOf(speed) + 1] ?? 1)}>
          {speed}×
        </Button>
      </div>
    </div>
  );
}

function Stage({ moment, entry }: { moment: Moment; entry: LogEntry | undefined }): JSX.Element {
  const { ruleset, isGm } = useTable();
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<SVGGElement>(null);
  const [camera, setCamera] = useState<Camera>();
  const { scene, board } = moment.view;
  useLayoutEffect(() => {
    if (frame.current && world.current) setCamera(new Camera(frame.current, world.current, () => false));
  }, []);
  const { centre } = shotOf(moment.view, entry);
  useLayoutEffect(() => camera?.fit(board, centre), [camera, scene, board.width, board.height]);
  useLayoutEffect(() => camera?.reveal([Math.floor(centre[0]), Math.floor(centre[1])]), [camera, entry]);
  return (
    <div ref={frame} class="replay-stage" role="img" aria-label="The board at this entry">
      <svg aria-hidden="true">
        <g ref={world}>
          <BoardLayers ruleset={ruleset} {...moment} isFogSheer={isGm} />
          {entry && <Effects key={entry.seq} view={moment.view} entry={entry} />}
        </g>
      </svg>
    </div>
  );
}
