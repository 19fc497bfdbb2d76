import type { LogEntry } from "@affray/shared/protocol/log";
import { ArrowDown } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Pending } from "../../design/loading.tsx";
import { memo, shallowEqual } from "../../design/memo.ts";
import { useTable } from "../table.ts";
import { LogLine } from "./log-line.tsx";
import { pageLength } from "./logbook.ts";

const nearTopPixels = 600;
const nearEndPixels = 4;

interface PageProps {
  entries: LogEntry[];
  undone: number[];
}

/** A long log stays smooth because only a changed page is drawn again, and the browser skips those out of sight. */
const Page = memo(
  ({ entries, undone }: PageProps) => (
    <div class="log-page">
      {entries.map((entry) => (
        <LogLine key={entry.seq} entry={entry} isUndone={undone.includes(entry.seq)} />
      ))}
    </div>
  ),
  (a, b) => shallowEqual(a.entries, b.entries) && shallowEqual(a.undone, b.undone),
);

/** A sketch is many strokes, and needs one line. */
function isRepeatedBy({ type, text, secret }: LogEntry, next: LogEntry | undefined): boolean {
  return (type === "draw" || type === "erase") && next?.type === type && next.text === text && next.secret === secret;
}

export function LogPanel(): JSX.Element {
  const { log, member } = useTable();
  const list = useRef<HTMLElement>(null);
  const newest = log.entries.value.at(-1);
  /** The newest entry there was when the reader left the end of the log. */
  const [leftAt, setLeftAt] = useState<number>();
  const unread = newest && leftAt !== undefined ? newest.seq - leftAt : 0;
  const goToEnd = (): void => list.current?.scrollTo({ top: 0 });
  // Someone who acts has finished reading, and wants to see what came of it.
  useLayoutEffect(() => {
    if (newest?.by?.seat === (member.role === "player" ? member.seat : null) && member.role !== "spectator") goToEnd();
  }, [newest]);
  const undone = log.undone.value;
  const pages = new Map<number, PageProps>();
  for (const [index, entry] of log.entries.value.entries()) {
    if (isRepeatedBy(entry, log.entries.value[index + 1])) continue;
    const number = Math.floor(entry.seq / pageLength);
    const page = pages.get(number) ?? { entries: [], undone: [] };
    page.entries.push(entry);
    if (undone.has(entry.seq)) page.undone.push(entry.seq);
    pages.set(number, page);
  }
  // The list is laid out from its end, so that scrollTop is 0 at the newest entry and negative above it.
  const onScroll = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement): void => {
    setLeftAt(scrollTop > -nearEndPixels ? undefined : (leftAt ?? newest?.seq));
    if (scrollHeight + scrollTop - clientHeight < nearTopPixels) void log.fetchOlder();
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard. */}
      <section ref={list} class="log" aria-label="Log" tabIndex={0} onScroll={(event) => onScroll(event.currentTarget)}>
        <div>
          {log.older.value === 0 && pages.size === 0 && (
            <p class="log-empty muted">
              Nothing has happened yet. Each roll will appear here, and open into its working.
            </p>
          )}
          {log.fault.value && <Pending refusal={log.fault.value} waiting="" />}
          {log.older.value > 0 && (
            <Button variant="quiet" class="menu-item" onClick={() => log.fetchOlder()}>
              Show earlier entries
            </Button>
          )}
          {[...pages].map(([number, page]) => (
            <Page key={number} {...page} />
          ))}
        </div>
      </section>
      <div class="log-news">
        {unread > 0 && (
          <Button variant="primary" icon={ArrowDown} onClick={goToEnd}>
            {unread} new {unread === 1 ? "entry" : "entries"}
          </Button>
        )}
      </div>
    </>
  );
}
