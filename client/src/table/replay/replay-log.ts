import { fightsIn, type LogSpan } from "@affray/shared/recap/fights";
import { Timeline } from "@affray/shared/recap/timeline";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import type { RoomApi } from "../../connection/http-api.ts";
import type { Choice } from "../../design/fields.tsx";

export interface Chapter extends LogSpan, Choice {}

/** A viewer's whole past, and the parts that it can be watched in: the latest fight first, and everything last. */
export interface ReplayLog {
  isPublic: boolean;
  timeline: Timeline;
  chapters: [Chapter, ...Chapter[]];
}

/** `as` gives the GM the past as the whole table saw it. A fight has the same `value` in both. */
export async function fetchReplayLog(api: RoomApi, as?: "spectator"): Promise<ReplayLog | Refusal> {
  const opening = await api.opening(as);
  if (isRefusal(opening)) return opening;
  const entries = await api.wholeLog(opening.view.seq, as);
  if (isRefusal(entries)) return entries;
  const timeline = new Timeline(opening, entries);
  const chapters: ReplayLog["chapters"] = [
    { value: "all", label: "The whole log", first: timeline.start + 1, last: timeline.end },
  ];
  for (const [index, { first, last, rounds, isOver }] of fightsIn(timeline).entries()) {
    const label = `Fight ${index + 1}, ${plural(rounds, "round")}${isOver ? "" : " so far"}`;
    chapters.unshift({ value: String(index), label, first, last });
  }
  return { isPublic: as !== undefined, timeline, chapters };
}
