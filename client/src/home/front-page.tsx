import "./home.css";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../design/button.tsx";
import { Dialogs, openDialog } from "../design/dialog.tsx";
import { Pending } from "../design/loading.tsx";
import { Wordmark } from "../design/notice.tsx";
import { Toasts } from "../design/toasts.tsx";
import { IconCredit } from "../table/combatants/icon-credit.tsx";
import { ImportButton } from "./import-table.tsx";
import { openNewTable } from "./new-table.tsx";
import { useOfferedGames } from "./offered-games.ts";
import { takeOperatorKey } from "./operator.ts";
import { SampleLedger, SampleMap } from "./sample-preview.tsx";
import { StyleDialog } from "./style-dialog.tsx";
import { TableLists } from "./table-lists.tsx";

export default function FrontPage(): JSX.Element {
  takeOperatorKey();
  const { rulesets, trouble } = useOfferedGames();
  return (
    <div class="front">
      <header class="row">
        <Wordmark />
        <span class="grow" />
        <ImportButton kind="export" />
      </header>
      <main>
        <div class="hero">
          <div class="stack">
            <h1>
              Tabletop fights where every number <em>shows its working.</em>
            </h1>
            <p class="lede">
              A shared battle map that rolls the dice and applies the rules. Send a link; nobody signs up.
            </p>
          </div>
          {rulesets[0] && <SampleLedger ruleset={rulesets[0]} />}
        </div>
        <TableLists rulesets={rulesets} />
        <section class="stack" aria-labelledby="games">
          <div class="row">
            <h2 id="games" class="eyebrow grow">
              Choose a game
            </h2>
            <ImportButton kind="rules" />
          </div>
          <ul class="games">
            {rulesets.map((ruleset) => (
              <Game key={ruleset.id} ruleset={ruleset} />
            ))}
          </ul>
          {trouble && <Pending refusal={trouble} waiting="" />}
          <IconCredit />
        </section>
      </main>
      <Dialogs />
      <div class="front-toasts">
        <Toasts />
      </div>
    </div>
  );
}

function Game({ ruleset }: { ruleset: Ruleset }): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  async function open(sample: boolean, isAlone = false): Promise<void> {
    setBusy(true);
    await openNewTable({ ruleset: ruleset.id, sample }, isAlone);
    setBusy(false);
  }
  return (
    <li class="game" aria-label={ruleset.name}>
      {ruleset.sample && <SampleMap ruleset={ruleset} />}
      <div class="stack">
        <h3>{ruleset.name}</h3>
        <p class="muted grow">{ruleset.blurb}</p>
        <div class="row">
          {ruleset.sample && (
            <Button variant="primary" class="grow" disabled={isBusy} onClick={() => open(true)}>
              Try a sample fight
            </Button>
          )}
          {ruleset.sample && (
            <Button label="Play alone, against the table" disabled={isBusy} onClick={() => open(true, true)}>
              Play alone
            </Button>
          )}
          <Button
            disabled={isBusy}
            onClick={() => (ruleset.styles ? openDialog(<StyleDialog ruleset={ruleset} />) : open(false))}
          >
            New table
          </Button>
        </div>
      </div>
    </li>
  );
}
