import type { LogEntry } from "@affray/shared/protocol/log";
import { ChevronRight, EyeOff } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Ledger } from "./ledger.tsx";
import { Speaker } from "./speaker.tsx";

interface LineProps {
  entry: LogEntry;
  isUndone?: boolean;
}

/** An entry's one line, which opens into its ledger. */
export function LogLine({ entry, isUndone }: LineProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const summary = useRef<HTMLElement>(null);
  // The log grows upwards, so a long ledger would push its own line out of sight.
  useLayoutEffect(() => {
    if (isOpen) summary.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  const { type, text, ledger, forced, secret, to } = entry;
  // An ability's text follows what came of it, and may run to many lines.
  const quoteAt = type !== "chat" && text.endsWith("”") ? text.indexOf(". “") + 1 : 0;
  const [headline, quote] = quoteAt > 0 ? [text.slice(0, quoteAt), text.slice(quoteAt)] : [text, ""];
  const line = (
    <span class="grow">
      <Speaker entry={entry} />
      {isUndone ? <s>{headline}</s> : headline}
      {isUndone && <span class="tag">undone</span>}
      {forced && <span class="tag">GM's leave</span>}
      {(secret || ledger.some((passage) => passage.secret)) && (
        <span class="tag secret">
          <EyeOff />
          {type === "chat" ? "whisper" : `${secret ? "" : "partly "}secret`}
          {to && ` to ${to.name}`}
        </span>
      )}
      {quote && !isUndone && <span class="log-quote">{quote}</span>}
    </span>
  );
  return (
    <div class="log-line" data-type={type}>
      {ledger.length === 0 && !quote ? (
        <p>{line}</p>
      ) : (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary ref={summary}>
            {line}
            <ChevronRight />
          </summary>
          {isOpen && <Ledger ledger={ledger} />}
        </details>
      )}
    </div>
  );
}
