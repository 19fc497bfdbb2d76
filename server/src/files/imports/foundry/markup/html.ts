// A description's HTML as lines of text, each with the bold words that lead it.
import { Tokenizer } from "htmlparser2";

export interface Line {
  heading: string;
  text: string;
}

const breaks = /^(?:p|div|br|hr|li|[uod]l|d[dt]|h[1-6]|table|tr|section|blockquote|details|summary)$/;
const bold = /^(?:strong|b|h[1-6])$/;
const unseen = /^(?:script|style)$/;

/** What the letters of the system's font of action symbols stand for. */
const glyphs = new Map([
  ["1", "1 action"],
  ["a", "1 action"],
  ["2", "2 actions"],
  ["d", "2 actions"],
  ["3", "3 actions"],
  ["t", "3 actions"],
  ["r", "reaction"],
  ["f", "free action"],
]);

export function linesOf(html: string): Line[] {
  let line: Line = { heading: "", text: "" };
  const lines = [line];
  let within: "heading" | "text" | "glyph" | "unseen" = "text";
  let lastMark = "";
  const startLine = (): void => {
    line = { heading: "", text: "" };
    lines.push(line);
    lastMark = "";
    within = "text";
  };
  const write = (text: string): void => {
    if (within === "unseen") return;
    const glyph = within === "glyph" ? glyphs.get(text.trim().toLowerCase()) : undefined;
    if (within === "heading") line.heading += text;
    else line.text += glyph ? `(${glyph})` : text;
    lastMark = text.trimEnd().at(-1) ?? lastMark;
  };
  const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();
  const ignore = (): void => {};

  // The tokenizer, since the parser's stack of open elements costs the square of their depth.
  const tokenizer = new Tokenizer(
    {},
    {
      ontext: (start, end) => write(html.slice(start, end)),
      ontextentity: (codePoint) => write(String.fromCodePoint(codePoint)),
      onopentagname(start, end) {
        const name = nameAt(start, end);
        if (breaks.test(name)) startLine();
        // A stat block may run its entries on, as in "Trigger ...; Effect ...".
        if (bold.test(name) && /^[.;]?$/.test(lastMark)) {
          startLine();
          within = "heading";
        }
        if (unseen.test(name)) within = "unseen";
        if (/^t[dh]$/.test(name) && lastMark) write(", ");
      },
      onclosetag(start, end) {
        const name = nameAt(start, end);
        if (breaks.test(name)) startLine();
        else if (within !== "heading" || bold.test(name)) within = "text";
      },
      onattribdata(start, end) {
        if (/action-glyph|pf2-icon/.test(html.slice(start, end))) within = "glyph";
      },
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return lines;
}
