import type { Field, Values } from "@affray/shared/forms/fields";
import { BookmarkPlus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { TypedText } from "../../log/typed-text.tsx";
import { Fold } from "./field-grid.tsx";
import { useNames } from "./reference-controls.tsx";
import { RuleFields } from "./rule-fields.tsx";
import type { Sayer } from "./sayers.ts";

/** While a rule is unfinished, what it last said stays, so that the form does not jump at each key. */
export function Saying({ words }: { words: string | undefined }): JSX.Element | null {
  const last = useRef("");
  last.current = words ?? last.current;
  if (last.current === "") return null;
  return (
    <output class={words === undefined ? "rule-words unfinished" : "rule-words"} aria-live="off">
      <TypedText text={last.current} />
    </output>
  );
}

interface RuleListProps {
  noun: string;
  path: string;
  fields: readonly Field[];
  isMain?(field: Field, rule: Values): boolean;
  rules: readonly Values[];
  say: Sayer;
  onChange(rules: Values[]): void;
  onKeep?: ((rule: Values) => void) | undefined;
}

/** Abilities or conditions, each folded down to its name and its words. One that is added opens. */
export function RuleList({ noun, path, fields, isMain, rules, say, onChange, onKeep }: RuleListProps): JSX.Element {
  const names = useNames();
  const had = useRef(rules.length);
  const isAdded = rules.length === had.current + 1;
  had.current = rules.length;
  // What follows a removed rule must not inherit its open fold.
  const removals = useRef(0);
  function remove(index: number): void {
    removals.current++;
    onChange(rules.toSpliced(index, 1));
  }
  return (
    <>
      {rules.map((values, index) => {
        const name = String(values.name ?? values.label ?? `New ${noun}`);
        const words = say(values, names);
        const own = [path, `${index}`];
        return (
          <Fold
            key={`${removals.current} ${index}`}
            title={name}
            summary={words ?? ""}
            paths={[own]}
            isOpen={isAdded && index === rules.length - 1}
          >
            <Saying words={words} />
            <RuleFields
              {...{ fields, values }}
              path={own}
              isMain={(field) => isMain?.(field, values) ?? false}
              onChange={(next) => onChange(rules.with(index, next))}
            />
            <div class="row">
              {onKeep && (
                <Button icon={BookmarkPlus} label={`Keep ${name} in the library`} onClick={() => onKeep(values)}>
                  Keep
                </Button>
              )}
              <Button variant="danger" icon={Trash2} label={`Remove ${name}`} onClick={() => remove(index)}>
                Remove
              </Button>
            </div>
          </Fold>
        );
      })}
    </>
  );
}
