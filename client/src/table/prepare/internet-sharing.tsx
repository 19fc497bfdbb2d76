import type { Sharing } from "@affray/shared/protocol/calls";
import type { TunnelStatus } from "@affray/shared/protocol/operator";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { signal } from "@preact/signals";
import { Globe } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { CopyButton } from "../../design/copy-button.tsx";
import { switchTunnel } from "../../home/operator.ts";
import { reachNotes } from "../layout/people.tsx";
import { confirmFirst } from "./confirmation.tsx";
import { OutcomeLine } from "./outcome.tsx";

/** Known only to the operator. */
export const tunnel = signal<TunnelStatus | undefined>(undefined);

const addressNotes = {
  tailscale: "The address is your Tailscale Funnel's, and stays the same.",
  cloudflared: "The address is new each time, so send the invite link again for each game.",
};

async function turn(on: boolean): Promise<Refusal | undefined> {
  const status = await switchTunnel(on);
  if (isRefusal(status)) return status;
  tunnel.value = status;
}

/** From where the links can be opened, and the operator's means of changing that. */
export function InternetSharing({ reach }: Pick<Sharing, "reach">): JSX.Element | null {
  const status = tunnel.value;
  if (reach === "public" && (!status || status.state === "off")) return null;
  return (
    <section class="note stack" aria-label="Sharing" aria-live="polite">
      {status?.state !== "open" && reach !== "public" && <strong>{reachNotes[reach]}</strong>}
      {status ? (
        <TunnelControls status={status} />
      ) : (
        <p>
          To share this table on the internet, open the link that the server printed, and come back here. Or start the
          server with <code>npm run share</code>.
        </p>
      )}
    </section>
  );
}

function TunnelControls({ status }: { status: TunnelStatus }): JSX.Element {
  const [fault, setFault] = useState<Refusal>();
  const stop = (): void =>
    confirmFirst({
      title: "Stop sharing?",
      consequence: "Everyone who came by the internet is cut off, at every table on this server. Nothing is lost.",
      action: "Stop sharing",
      onConfirm: () => turn(false),
    });
  return (
    <>
      <TunnelState status={status} />
      <div class="row">
        {status.state === "off" || status.state === "missing" ? (
          <Button variant="primary" icon={Globe} onClick={async () => setFault(await turn(true))}>
            Share on the internet
          </Button>
        ) : (
          <Button onClick={stop}>Stop sharing</Button>
        )}
        {status.state === "missing" && <CopyButton text={status.install} what="the command" />}
      </div>
      {fault && <OutcomeLine outcome={fault} />}
    </>
  );
}

function TunnelState({ status }: { status: TunnelStatus }): JSX.Element {
  switch (status.state) {
    case "off":
      return <p>Friends elsewhere need a tunnel to this server. They can open only what you send them a link to.</p>;
    case "missing":
      return (
        <>
          <p>Sharing needs the free program cloudflared. Run this, then start Affray again in a new terminal:</p>
          <code class="prepare-verbatim">{status.install}</code>
        </>
      );
    case "starting":
      return <p>Opening a tunnel. It takes some seconds…</p>;
    case "open":
      return (
        <>
          <strong>These links work from anywhere on the internet.</strong>
          <p>{addressNotes[status.program]}</p>
        </>
      );
    case "retrying":
      return (
        <>
          <p>The tunnel is down, and is being tried again. This is what {status.program} said:</p>
          <code class="prepare-verbatim">{status.fault}</code>
        </>
      );
  }
}
