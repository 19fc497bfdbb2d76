// Steps hold steps, tests and conditions, which hold steps again, so their forms are one recursion.
import "./rule-fields.css";
import { namedIn } from "@affray/shared/forms/abilities";
import { type Field, fieldsOf, isValues, listOf, type Values } from "@affray/shared/forms/fields";
import { conditionRuleSchema } from "@affray/shared/protocol/steps";
import { capitalised, slug } from "@affray/shared/wording";
import { ArrowUp, Plus, SlidersHorizontal, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { Checkbox } from "../../../design/fields.tsx";
import { Picker } from "../picker.tsx";
import { type BlockKind, useBlockFamily } from "./block-kinds.ts";
import { FieldGrid, type GridProps, isOffered, PlainControl } from "./field-grid.tsx";
import { type ControlProps, FormContext } from "./form-state.ts";
import { ReferenceControl } from "./reference-controls.tsx";

/** What a detail starts as when it is added. Any other flag starts ticked, and the rest start empty. */
const firstValues: Values = {
  area: "burst 2",
  when: "enemy-moves",
  who: "enemies",
  recharge: "1d4",
  lingers: 3,
  on: "self",
  until: "turn-end",
  luck: "good",
  share: "half",
  escape: { actions: 1 },
  shakeOff: { save: "fortitude" },
  stages: [{}],
};

/** A detail that means nothing without another is offered only once that one is there. */
const needs: Record<string, string> = {
  partial: "text",
  lingers: "area",
  difficult: "lingers",
  free: "when",
  whileDown: "free",
  answer: "when",
  distinct: "targets",
};

/** The details that a block shows from the start, if it has them. */
const usualDetails = ["do", "damage", "value", "rounds"];

function isSet({ fallback }: Field, value: unknown): boolean {
  return value !== undefined && value !== fallback && value !== false && String(value) !== "";
}

interface RuleProps extends GridProps {
  /** Whether a field is shown even while it says nothing. */
  isMain?(field: Field): boolean;
  /** Whether the other fields are on offer. */
  isOffering?: boolean;
}

/** Shows the fields that say something, and offers the rest, so that a rule's form is no longer than the rule. */
export function RuleFields({ fields, isMain, isOffering = true, ...grid }: RuleProps): JSX.Element {
  const { values, onChange } = grid;
  // A field that is emptied stays, since it may be in the middle of being retyped.
  const shown = useRef(new Set<string>()).current;
  for (const field of fields) {
    if (field.required || isMain?.(field) || isSet(field, values[field.key])) shown.add(field.key);
  }
  const isOnOffer = ({ key }: Field): boolean => !shown.has(key) && (needs[key] === undefined || shown.has(needs[key]));
  const others = fields.filter(isOffered).filter(isOnOffer);
  function add({ key, kind }: Field): void {
    shown.add(key);
    onChange({ ...values, [key]: firstValues[key] ?? (kind === "flag" ? true : values[key]) });
  }
  return (
    <div class="rule-fields">
      <FieldGrid {...grid} fields={fields.filter(({ key }) => shown.has(key))} Control={RuleControl} />
      {isOffering && others.length > 0 && (
        <div class="rule-offers">
          {others.map((field) => (
            <Button
              key={field.key}
              variant="quiet"
              icon={Plus}
              label={`Add: ${field.title}`}
              onClick={() => add(field)}
            >
              {field.title}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

function RuleControl(props: ControlProps): JSX.Element {
  const { field } = props;
  if (field.kind === "blocks" && field.format !== "spends") return <Blocks {...props} />;
  if (field.kind === "groups") return <Stages {...props} fields={field.fields} />;
  return field.key === "give" ? <Give {...props} /> : <PlainControl {...props} />;
}

/** Steps, tests or modifiers. */
function Blocks({ field, path, value, onChange }: ControlProps): JSX.Element {
  const { noun, kinds } = useBlockFamily(field.format);
  const blocks = listOf(value).filter(isValues);
  const offered = kinds.filter(({ fresh }) => fresh);
  const add = (index: number): void => onChange([...blocks, offered[index]?.fresh]);
  return (
    <BlockList title={field.title} path={path}>
      {blocks.map((block, index) => {
        const [inner, isNegated] = unwrapped(block);
        const kind = kinds.find(({ key }) => key in inner);
        const put = (next: Values, negates = isNegated): void =>
          onChange(blocks.with(index, negates ? { not: next } : next));
        return (
          kind && (
            <Block
              key={`${index} ${kind.key}`}
              title={kind.title}
              fields={kind.fields}
              path={[...path, `${index}`, ...(isNegated ? ["not"] : [])]}
              values={inner}
              onChange={put}
              onRemove={() => onChange(blocks.toSpliced(index, 1))}
              onRaise={noun === "step" ? raiser(blocks, index, onChange) : undefined}
            >
              {noun === "test" && <Checkbox label="Not" value={isNegated} onChange={(not) => put(inner, not)} />}
            </Block>
          )
        );
      })}
      {kinds.length > 1 ? (
        <Picker icon={Plus} label={`Add a ${noun}`} names={offered.map(({ title }) => title)} onChoose={add} />
      ) : (
        <Button class="picker" icon={Plus} onClick={() => add(0)}>
          Add a {noun}
        </Button>
      )}
    </BlockList>
  );
}

function unwrapped(test: Values, isNegated = false): [Values, boolean] {
  return isValues(test.not) ? unwrapped(test.not, !isNegated) : [test, isNegated];
}

function raiser(list: Values[], index: number, onChange: (list: Values[]) => void): (() => void) | undefined {
  return index > 0
    ? () => onChange(list.toSpliced(index - 1, 2, ...list.slice(index - 1, index + 1).reverse()))
    : undefined;
}

function Stages({ field, fields, path, value, onChange }: ControlProps & { fields: Field[] }): JSX.Element {
  const stages = listOf(value).filter(isValues);
  return (
    <BlockList title={field.title} path={path}>
      {stages.map((values, index) => (
        <Block
          key={index}
          {...{ fields, values }}
          title={`Stage ${index + 1}`}
          path={[...path, `${index}`]}
          onChange={(next) => onChange(stages.with(index, next))}
          onRemove={() => onChange(stages.length > 1 ? stages.toSpliced(index, 1) : undefined)}
          onRaise={raiser(stages, index, onChange)}
        />
      ))}
      <Button class="picker" icon={Plus} onClick={() => onChange([...stages, {}])}>
        Add a stage
      </Button>
    </BlockList>
  );
}

/** A fault about a list or a block as a whole, which no one control would show. */
function OwnFault({ path }: { path: string[] }): JSX.Element | null {
  const fault = useContext(FormContext).faults.find((each) => each.path.join() === path.join());
  return fault ? <p class="fault">{fault.message}</p> : null;
}

function BlockList(props: { title: string; path: string[]; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="prepare-group rule-list">
      <legend>{props.title}</legend>
      <OwnFault path={props.path} />
      {props.children}
    </fieldset>
  );
}

interface BlockProps extends GridProps, Pick<BlockKind, "title"> {
  onRemove(): void;
  onRaise: (() => void) | undefined;
  children?: ComponentChildren;
}

function Block({ title, fields, path, values, onChange, onRemove, onRaise, children }: BlockProps): JSX.Element {
  const [isOffering, setOffering] = useState(false);
  const isMain = ({ key }: Field): boolean =>
    usualDetails.includes(key) || (key === "by" && "by" in values) || (key === "onSuccess" && "check" in values);
  return (
    <fieldset class="rule-block" aria-label={title}>
      <div class="rule-head">
        <span class="eyebrow grow">{title}</span>
        {children}
        {onRaise && <Button variant="quiet" icon={ArrowUp} label={`Move up: ${title}`} onClick={onRaise} />}
        {fields.length > 1 && (
          <Button
            variant="quiet"
            icon={SlidersHorizontal}
            label={`More: ${title}`}
            pressed={isOffering}
            onClick={() => setOffering(!isOffering)}
          >
            <span class="prepare-roomy">More</span>
          </Button>
        )}
        <Button variant="quiet" icon={Trash2} label={`Remove: ${title}`} onClick={onRemove} />
      </div>
      <OwnFault path={path} />
      <RuleFields {...{ fields, path, values, onChange, isMain, isOffering }} />
    </fieldset>
  );
}

const writtenHere = { value: " ", label: "One of its own…" };

/** One of the table's conditions, or one that is written in place. */
function Give(props: ControlProps): JSX.Element {
  const { path, value, onChange } = props;
  const { gear } = useContext(FormContext);
  const isNamed = useRef(false);
  const choose = (id: unknown): void => onChange(id === writtenHere.value ? { id: "own" } : id);
  if (!isValues(value)) return <ReferenceControl {...props} more={[writtenHere]} onChange={choose} />;
  // Its id follows its name, so that it is never taken for the condition that it was copied from, unless a test names it.
  const idOf = ({ id, label }: Values): unknown =>
    isNamed.current || label === value.label ? id : slug(String(label ?? "")) || id;
  return (
    <fieldset
      class="rule-block own"
      aria-label={capitalised(String(value.label ?? "its own condition"))}
      onFocusIn={() => {
        isNamed.current = namedIn(gear, "conditions").includes(String(value.id));
      }}
    >
      <OwnFault path={path} />
      <RuleFields
        fields={fieldsOf(conditionRuleSchema)}
        path={path}
        values={value}
        onChange={(next) => onChange({ ...next, id: idOf(next) })}
      />
    </fieldset>
  );
}
