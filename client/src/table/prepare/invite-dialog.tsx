import type { Sharing } from "@affray/shared/protocol/calls";
import type { JSX } from "preact";
import { Dialog } from "../../design/dialog.tsx";
import { Loading } from "../../design/loading.tsx";
import { usePolled } from "../../design/polling.ts";
import { SecretLink } from "../../design/secret-link.tsx";
import { People } from "../layout/people.tsx";
import { useTable } from "../table.ts";
import { InternetSharing, tunnel } from "./internet-sharing.tsx";

export function InviteDialog(): JSX.Element {
  const { api, attendance } = useTable();
  // The links change with the tunnel's address.
  const sharing = usePolled(() => api.sharing(), 5_000, [api, JSON.stringify(tunnel.value)]);
  return (
    <Dialog title="Invite players">
      <Loading of={sharing} waiting="Fetching the links…">
        {(known) => <Links {...known} />}
      </Loading>
      <h3 class="eyebrow">At the table</h3>
      <People {...attendance.value} />
    </Dialog>
  );
}

function Links({ links, reach, invitationsOpen }: Sharing): JSX.Element {
  return (
    <>
      <InternetSharing reach={reach} />
      <SecretLink
        label="Invite link"
        link={links.invite}
        isForPhones
        hint="One link for all your players, new or returning. The eye shows it, with a QR code."
        fault={!invitationsOpen && "Invitations are closed, so this link makes no new seats."}
      />
      <SecretLink label="Spectator link" link={links.spectator} hint="For watching only." />
    </>
  );
}
