import type { LogEntry } from "@affray/shared/protocol/log";
import { Crown, User } from "lucide-preact";
import type { JSX } from "preact";

/** Marks who chatted or rolled. A name can be anything, so the mark goes by the role. */
export function Speaker({ entry: { type, by } }: { entry: LogEntry }): JSX.Element | null {
  if (!by || (type !== "chat" && type !== "roll")) return null;
  const isGm = by.seat === null;
  const Mark = isGm ? Crown : User;
  return (
    <>
      <strong class={isGm ? "speaker gm" : "speaker"}>
        <Mark role="img" aria-label={isGm ? "Game master" : "Player"} />
        {type === "chat" && <span>{by.name}</span>}
      </strong>{" "}
    </>
  );
}
