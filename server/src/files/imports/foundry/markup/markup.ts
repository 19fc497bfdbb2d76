// A description from Foundry as paragraphs of plain words.
import { limits } from "@affray/shared/limits";
import { linesOf } from "./html.ts";
import { type InlineTag, readInline } from "./inline-tags.ts";
import type { RollData } from "./roll-formula.ts";

export interface Paragraph {
  /** The bold words that lead it, such as "Trigger" or "Stage 2". Most have none. */
  heading: string;
  words: string;
  tags: InlineTag[];
}

/** A link to one of Foundry's effects, after a line's last sentence, is a button and no part of the rule. */
function withoutButton(paragraph: Paragraph): Paragraph {
  const button = /(?:^|(?<=\.) )(?:(?:Spell )?Effect|Aura|Stance): [^.]{1,200}$/;
  return paragraph.tags.at(-1)?.kind === "link"
    ? { ...paragraph, words: paragraph.words.replace(button, "") }
    : paragraph;
}

export function readMarkup(html: string, data: RollData = {}): Paragraph[] {
  return linesOf(html)
    .map(({ heading, text }) => ({
      heading: readInline(heading, data).words.replace(/:$/, ""),
      ...readInline(text.replace(/^\s*:/, ""), data),
    }))
    .map(withoutButton)
    .filter(({ heading, words }) => heading || words);
}

/** A line for each paragraph, cut short at what an ability's text may hold. */
export function textOf(paragraphs: readonly Paragraph[]): string {
  const text = paragraphs.map(({ heading, words }) => [heading, words].filter(Boolean).join(": ")).join("\n");
  return text.length > limits.abilityText ? `${text.slice(0, limits.abilityText - 1)}…` : text;
}

export function plainText(html: string, data: RollData = {}): string {
  return textOf(readMarkup(html, data));
}
