import "./log.css";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { recordOf } from "@affray/shared/protocol/view";
import type { JSX } from "preact";

/** Text in which each damage type has its colour beside its name. */
export function TypedText({ text, colours }: { text: string; colours: Ruleset["typeColours"] }): JSX.Element {
  if (!colours) return <>{text}</>;
  const words = text.split(/(\p{L}+)/u).map((word) => {
    const colour = recordOf(colours, word.toLowerCase());
    return colour ? (
      <span class="damage-type" style={{ "--type": colour }}>
        {word}
      </span>
    ) : (
      word
    );
  });
  return <>{words}</>;
}
