import type { WaitingReturn } from "@affray/shared/protocol/calls";
import { isRefusal } from "@affray/shared/refusal";
import { DoorOpen, Globe } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Explained } from "../../design/explained.tsx";
import { usePolled } from "../../design/polling.ts";
import { toast } from "../../design/toasts.tsx";
import { operatorKey, tunnelStatus } from "../../home/operator.ts";
import { Banner } from "../layout/banner.tsx";
import { openInvite } from "../layout/late-dialogs.tsx";
import { useTable } from "../table.ts";
import { tunnel } from "./internet-sharing.tsx";

/** More would bury the board. */
const mostShown = 3;

/** Who is waiting to be let back in. */
export function ReturnBanners(): JSX.Element {
  const { returning = [] } = useTable().attendance.value;
  return (
    <>
      {returning.slice(0, mostShown).map((each) => (
        <ReturnBanner key={each.code} {...each} />
      ))}
    </>
  );
}

function ReturnBanner({ code, seat }: WaitingReturn): JSX.Element {
  const { api, attendance } = useTable();
  const { name = "a player", online } = attendance.value.seats.find((each) => each.seat === seat) ?? {};
  async function answer(admit: boolean): Promise<void> {
    const answered = await api.answerReturn(code, admit);
    if (isRefusal(answered)) toast(answered.error.message);
  }
  const warning = online ? `${name} is here already, and would be cut off. ` : "";
  const advice = `${warning}If it is them, their screen shows ${code}.`;
  return (
    <Banner icon={DoorOpen} text={<Explained name={`Someone asks to come back as ${name}`} text={advice} />}>
      <Button variant={online ? undefined : "primary"} onClick={() => answer(true)}>
        Let in
      </Button>
      <Button onClick={() => answer(false)}>Refuse</Button>
    </Banner>
  );
}

/** Follows the tunnel for the operator, and says when players have lost their way in. */
export function TunnelBanner(): JSX.Element | null {
  const status = tunnel.value;
  const paceMs = status?.state === "starting" ? 500 : 3_000;
  const polled = usePolled(async () => (operatorKey() ? tunnelStatus() : undefined), paceMs, [paceMs]);
  useEffect(() => {
    if (polled && !isRefusal(polled)) tunnel.value = polled;
  }, [polled]);

  const origin = status?.state === "open" ? status.origin : undefined;
  const [known, setKnown] = useState<string>();
  useEffect(() => {
    if (status?.state === "off") setKnown(undefined);
    else if (!known) setKnown(origin);
  }, [status?.state, origin]);
  function invite(): void {
    setKnown(origin ?? known);
    openInvite();
  }
  if (status?.state === "retrying") {
    return (
      <Banner icon={Globe} text="The tunnel to the internet is down. Trying again…">
        <Button onClick={invite}>See why</Button>
      </Banner>
    );
  }
  if (!origin || !known || origin === known) return null;
  return (
    <Banner icon={Globe} text="The tunnel is back, at a new address. Your players need the invite link again.">
      <Button onClick={invite}>Get the link</Button>
    </Banner>
  );
}
