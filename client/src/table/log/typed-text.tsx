import "./log.css";
import type { Rules } from "@affray/shared/engine/known-conditions";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useMemo } from "preact/hooks";

interface Piece {
  text: string;
  colour?: string | undefined;
}

/** Cuts a text into its damage words and what lies between them. */
export const DamageWords = createContext((text: string): Piece[] => [{ text }]);

/** Within it, damage types have the colours that this table gives them. */
export function DamageColours({ ruleset, settings, children }: Rules & { children: ComponentChildren }): JSX.Element {
  const cut = useMemo(() => {
    const colours = new Map(ruleset.damageWords?.(settings).map(({ name, colour }) => [name, colour]));
    // The longest come first, so that "cold iron" is not taken for cold.
    const names = [...colours.keys()].sort((a, b) => b.length - a.length);
    const literals = names.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    const pattern = new RegExp(`(?<!\\p{L})(${literals.join("|") || "$^"})(?!\\p{L})`, "iu");
    return (whole: string) => whole.split(pattern).map((text) => ({ text, colour: colours.get(text.toLowerCase()) }));
  }, [ruleset, settings]);
  return <DamageWords.Provider value={cut}>{children}</DamageWords.Provider>;
}

/** Text in which each damage type has its colour beside its name. */
export function TypedText({ text }: { text: string }): JSX.Element {
  const pieces = useContext(DamageWords)(text).map(({ text, colour }) =>
    colour ? (
      <span class="damage-type" style={{ "--type": colour }}>
        {text}
      </span>
    ) : (
      text
    ),
  );
  return <>{pieces}</>;
}
