import { splitAddressee } from "@affray/shared/forms/addressee";
import type { Attendance } from "@affray/shared/protocol/calls";
import type { CoreCommand } from "@affray/shared/protocol/commands";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";

const verbs = new Map([
  ["roll", { isRoll: true, isSecret: false }],
  ["r", { isRoll: true, isSecret: false }],
  ["gmroll", { isRoll: true, isSecret: true }],
  ["whisper", { isRoll: false, isSecret: true }],
  ["w", { isRoll: false, isSecret: true }],
  ["gm", { isRoll: false, isSecret: true }],
]);

/** Who hears a line: everyone, the GM alone, or the GM and one seat. */
export interface Hearers {
  secret: boolean;
  to?: string | undefined;
}

/** An unknown /word is refused, since a mistyped whisper must not be said aloud. */
export function parseChatLine(line: string, hearers: Hearers, seats: Attendance["seats"]): CoreCommand | Refusal {
  const [, word, rest = ""] = /^\/(\p{L}*)\s*(.*)$/su.exec(line.trim()) ?? [];
  if (word === undefined) return { type: "chat", text: line.trim(), ...hearers };
  if (word.toLowerCase() === "tell") {
    const told = splitAddressee(rest, seats);
    return isRefusal(told) ? told : { type: "chat", secret: true, ...told };
  }
  const verb = verbs.get(word.toLowerCase());
  if (!verb) return refuse("invalid", `There is no /${word}. There are /roll, /gmroll, /whisper and /tell.`);
  if (rest === "")
    return refuse("invalid", `/${word} needs ${verb.isRoll ? "dice, such as 2d6+3" : "something to say"}.`);
  const heard = verb.isSecret ? { secret: true } : hearers;
  return verb.isRoll ? { type: "roll", dice: rest, ...heard } : { type: "chat", text: rest, ...heard };
}
