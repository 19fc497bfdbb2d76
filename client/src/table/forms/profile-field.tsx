import { limits } from "@affray/shared/limits";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { TextField, type ValueProps } from "../../design/fields.tsx";
import { TypedText } from "../log/typed-text.tsx";
import { useTable } from "../table.ts";
import { useFormSettings } from "./form-settings.ts";

interface ProfileProps extends Omit<ValueProps<string>, "hint"> {
  /** The wielder, for a weapon's profile. */
  wielder?: { sheet: unknown; isPlayers: boolean };
}

/** Explains a profile as it is typed, and points at a mistake. */
export function ProfileField({ wielder, ...field }: ProfileProps): JSX.Element {
  const { ruleset } = useTable();
  const settings = useFormSettings();
  const example = ruleset.typical.weapon.profile;
  const sheet = wielder && ruleset.sheetSchema.safeParse(wielder.sheet).data;
  const profile = field.value.trim() === "" ? undefined : ruleset.parseProfile(field.value, settings, sheet);
  const caution = wielder && profile && !isRefusal(profile) ? ruleset.cautionFor?.(profile, wielder) : undefined;
  const meaning =
    profile && !isRefusal(profile) ? ruleset.explainProfile(profile, settings) : `For example, ${example}`;
  return (
    <TextField
      {...field}
      maxLength={limits.profileLength}
      hint={
        <>
          <TypedText text={meaning} />
          {caution && <p class="note">{caution}</p>}
        </>
      }
      fault={isRefusal(profile) ? <Mistake text={field.value} refusal={profile} /> : field.fault}
    />
  );
}

/** A refusal's message, under the text with the word at its position marked. */
export function Mistake({ text, refusal: { error } }: { text: string; refusal: Refusal }): JSX.Element {
  if (error.position === undefined) return <>{error.message}</>;
  const start = error.position - 1;
  const word = /^[\p{L}\p{N}-]+|^./u.exec(text.slice(start))?.[0] ?? " ";
  return (
    <>
      <code class="mistake" aria-hidden="true">
        {text.slice(0, start)}
        <mark>{word}</mark>
        {text.slice(start + word.length)}
      </code>
      {error.message}
    </>
  );
}
