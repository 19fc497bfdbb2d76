import "./log.css";
import type { Die } from "@affray/shared/dice/dice";
import { formatFace, formatHeading, formatStep } from "@affray/shared/ledger/sentences";
import type { PassageView } from "@affray/shared/ledger/steps";
import type { JSX } from "preact";
import { TypedText } from "./typed-text.tsx";

const mostDiceDrawn = 12;

export function Ledger({ ledger }: { ledger: readonly PassageView[] }): JSX.Element {
  const headings = ledger.map(formatHeading);
  return (
    <div class="ledger">
      {ledger.map((passage, index) => (
        <div key={index}>
          {(headings[index] !== headings[index - 1] || passage.secret !== ledger[index - 1]?.secret) && (
            <strong>
              {headings[index]}
              {passage.secret && <span class="tag secret">secret</span>}
            </strong>
          )}
          <ol>
            {passage.steps.map((step, place) => (
              <li key={place} class={step.kind}>
                <span class="grow">
                  <TypedText text={formatStep(step)} />
                </span>
                {"dice" in step && <DiceFaces dice={step.dice} />}
              </li>
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}

/** A picture of dice whose faces are also given in words. */
export function DiceFaces({ dice }: { dice: readonly Die[] }): JSX.Element {
  return (
    <span class="dice" aria-hidden="true">
      {dice.slice(0, mostDiceDrawn).map((die, index) => (
        <span key={index} class={`die d${die.fudge ? 6 : die.sides}`} data-dropped={die.dropped}>
          {formatFace(die)}
          {die.exploded && "!"}
        </span>
      ))}
    </span>
  );
}
