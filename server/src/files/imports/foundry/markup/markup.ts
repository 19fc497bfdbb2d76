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

/** A link on a line of its own to one of Foundry's effects is a button, and no part of the rule. */
function isButton({ heading, words, tags }: Paragraph): boolean {
  return !heading && tags[0]?.kind === "link" && /^(?:(?:Spell )?Effect|Aura|Stance): [^.]*$/.test(words);
}

export function readMarkup(html: string, data: RollData = {}): Paragraph[] {
  return linesOf(html)
    .map(({ heading, text }) => ({
      heading: readInline(heading, data).words.replace(/:$/, ""),
      ...readInline(text.replace(/^\s*:/, ""), data),
    }))
    .filter((paragraph) => (paragraph.heading || paragraph.words) && !isButton(paragraph));
}

/** A line for each paragraph, cut short at what an ability's text may hold. */
export function textOf(paragraphs: readonly Paragraph[]): string {
  const text = paragraphs.map(({ heading, words }) => [heading, words].filter(Boolean).join(": ")).join("\n");
  return text.length > limits.abilityText ? `${text.slice(0, limits.abilityText - 1)}…` : text;
}

export function plainText(html: string, data: RollData = {}): string {
  return textOf(readMarkup(html, data));
}
