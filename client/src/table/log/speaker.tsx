import type { LogEntry } from "@affray/shared/protocol/log";
import { Crown, User } from "lucide-preact";
import type { JSX } from "preact";

/** Marks a line that speaks for its sender. A name can be anything, so the mark goes by the role. */
export function Speaker({ entry: { type, by, text } }: { entry: LogEntry }): JSX.Element | null {
  if (!by) return null;
  const isGm = by.seat === null;
  if (type !== "chat" && type !== "roll" && (isGm || !text.startsWith(by.name))) return null;
  const UndoPointer = isGm ? Crown : User;
  return (
    <>
      <strong class={isGm ? "speaker gm" : "speaker"}>
        <UndoPointer role="img" aria-label={isGm ? "Game master" : "Player"} />
        {type === "chat" && <span>{by.name}</span>}
      </strong>{" "}
    </>
  );
}
