import { type Refusal, refuse } from "../refusal.ts";

interface Seat {
  seat: string;
  name: string;
}

function wordsOf(text: string): string[] {
  return text.split(/\s+/).map((word) =>
    word
      .normalize("NFKD")
      .replace(/\p{M}|^@|[,:]$/gu, "")
      .toLowerCase(),
  );
}

/**
 * Splits "Ann Lee, watch the door" into a seat and what is said to it. A whole name counts, or a first name that only
 * one seat has. The GM has no seat.
 */
export function splitAddressee(line: string, seats: readonly Seat[]): { to?: string; text: string } | Refusal {
  const typed = wordsOf(line.trim());
  const people = [{ seat: undefined, name: "GM" }, ...seats].map((each) => {
    const words = wordsOf(each.name);
    const isWhole = words.every((word, index) => word === typed[index]);
    return { ...each, isWhole, length: isWhole ? words.length : Number(words[0] === typed[0]) };
  });
  const ranked = people
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length || +b.isWhole - +a.isWhole);
  const [best, rival] = ranked;
  if (!best || (rival?.length === best.length && rival.isWhole === best.isWhole)) {
    const names = (best ? ranked : people).map(({ name }) => name);
    return refuse(
      "invalid",
      `Start with whom it is for: ${new Intl.ListFormat("en", { type: "disjunction" }).format(names)}.`,
    );
  }
  const text = line.trim().replace(new RegExp(`^(\\S+\\s*){${best.length}}`), "");
  if (text === "") return refuse("invalid", `Add something to say to ${best.name}.`);
  return { ...(best.seat !== undefined && { to: best.seat }), text };
}
