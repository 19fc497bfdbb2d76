import type { Sharing } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { RefreshCw, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Dialog } from "../../design/dialog.tsx";
import { Checkbox } from "../../design/fields.tsx";
import { Loading, useLoaded } from "../../design/loading.tsx";
import { inSentence, SecretLink } from "../../design/secret-link.tsx";
import { forgetTable } from "../../home/known-tables.ts";
import { chooseNextToken, followNextLink } from "../../home/next-link.ts";
import { ownLink } from "../layout/people.tsx";
import { type Table, useTable } from "../table.ts";
import { confirmFirst } from "./confirmation.tsx";
import { NewHelperSeat } from "./helper-seat.tsx";
import { type Outcome, OutcomeLine } from "./outcome.tsx";
import { SeatRow } from "./seat-row.tsx";

export function PlayersDialog(): JSX.Element {
  const table = useTable();
  const { seats } = table.attendance.value;
  return (
    <Dialog title="Players and links" shape="wide">
      <section class="stack" aria-label="Players">
        <h3>Players</h3>
        {seats.length === 0 ? (
          <p class="muted">Nobody has joined yet. Send them the invite link.</p>
        ) : (
          <ul class="prepare-list">
            {seats.map((seat) => (
              <SeatRow key={seat.seat} {...seat} />
            ))}
          </ul>
        )}
        <NewHelperSeat />
      </section>
      <Links />
      <section class="prepare-section row" aria-label="Deleting the table">
        <p class="muted grow">The table is kept until you delete it.</p>
        <Button variant="danger" icon={Trash2} onClick={() => deleteTable(table)}>
          Delete the table
        </Button>
      </section>
    </Dialog>
  );
}

const replacements = {
  invite: { label: "Invite link", hint: "Makes a new seat.", consequence: "Players who already have a seat keep it." },
  spectator: {
    label: "Spectator link",
    hint: "Watches, and sees no secrets.",
    consequence: "Spectators and stream overlays are cut off until they have the new link.",
  },
  gm: {
    label: "GM link",
    hint: "Yours, for another device. Whoever has it runs the table.",
    consequence:
      "This tab carries on with the new link. The invite and spectator links change too; players keep their seats.",
  },
};

function Links(): JSX.Element {
  const table = useTable();
  const [sharing, setSharing] = useLoaded(() => table.api.sharing(), [table]);
  const [outcome, setOutcome] = useState<Outcome>();
  function show(answer: Sharing | Refusal): void {
    setOutcome(isRefusal(answer) ? answer : undefined);
    if (!isRefusal(answer)) setSharing(answer);
  }

  function replace(which: keyof typeof replacements, shown: Sharing): void {
    const { label, consequence } = replacements[which];
    confirmFirst({
      title: `Replace the ${inSentence(label)}?`,
      consequence: `The old one stops working at once. ${consequence}`,
      action: "Replace it",
      async onConfirm() {
        const { token } = table.api;
        const answer = await table.api.replaceLink(which, which === "gm" ? chooseNextToken(token) : undefined);
        if (isRefusal(answer)) return answer;
        if (which === "gm") {
          table.connection.close();
          return followNextLink({ room: answer.id, token });
        }
        setSharing({ ...shown, tokens: answer.tokens, links: answer.links });
        setOutcome(`${label} replaced.`);
      },
    });
  }

  return (
    <section class="prepare-section stack" aria-label="Links">
      <h3>Links</h3>
      <Loading of={sharing} waiting="Fetching the links…">
        {(sharing) => (
          <>
            <Checkbox
              label="Invitations are open"
              hint="Close them once everyone has a seat."
              value={sharing.invitationsOpen}
              onChange={async (open) => show(await table.api.setInvitations(open))}
            />
            {(["invite", "spectator", "gm"] as const).map((which) => {
              const { label, hint } = replacements[which];
              return (
                <div key={which} class="prepare-link">
                  <SecretLink
                    {...{ label, hint }}
                    link={which === "gm" ? ownLink(table, sharing) : sharing.links[which]}
                  />
                  <Button
                    icon={RefreshCw}
                    label={`Replace the ${inSentence(label)}`}
                    onClick={() => replace(which, sharing)}
                  />
                </div>
              );
            })}
          </>
        )}
      </Loading>
      <OutcomeLine outcome={outcome} />
    </section>
  );
}

function deleteTable(table: Table): void {
  confirmFirst({
    title: `Delete ${table.view.value.name}?`,
    consequence: "Its scenes, combatants, log, library and links are deleted for everyone, for good.",
    action: "Delete for good",
    async onConfirm() {
      const answer = await table.api.deleteRoom();
      if (isRefusal(answer)) return answer;
      table.connection.close();
      forgetTable(table.api);
      location.assign("/");
    },
  });
}
