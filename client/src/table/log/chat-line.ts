import type { CoreCommand } from "@affray/shared/protocol/commands";
import { type Refusal, refuse } from "@affray/shared/refusal";

const verbs = new Map([
  ["roll", { isRoll: true, isSecret: false }],
  ["r", { isRoll: true, isSecret: false }],
  ["gmroll", { isRoll: true, isSecret: true }],
  ["whisper", { isRoll: false, isSecret: true }],
  ["w", { isRoll: false, isSecret: true }],
  ["gm", { isRoll: false, isSecret: true }],
]);

/** An unknown /word is refused, since a mistyped whisper must not be said aloud. */
export function parseChatLine(line: string, isPrivate: boolean): CoreCommand | Refusal {
  const [, word, rest = ""] = /^\/(\p{L}*)\s*(.*)$/su.exec(line.trim()) ?? [];
  if (word === undefined) return { type: "chat", text: line.trim(), secret: isPrivate };
  const verb = verbs.get(word.toLowerCase());
  if (!verb) return refuse("invalid", `There is no /${word}. There are /roll, /gmroll and /whisper.`);
  if (rest === "")
    return refuse("invalid", `/${word} needs ${verb.isRoll ? "dice, such as 2d6+3" : "something to say"}.`);
  const secret = isPrivate || verb.isSecret;
  return verb.isRoll ? { type: "roll", dice: rest, secret } : { type: "chat", text: rest, secret };
}
