import { plural } from "@affray/shared/wording";
import { Hourglass, ImageOff, WifiOff } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isImageOverdue } from "../room-image.ts";
import { useTable } from "../table.ts";
import { Banner } from "./banner.tsx";

/** An ordinary answer comes well within this, and should not make a banner flash. */
const noticeableMs = 1_000;

function useIsLasting(isSo: boolean): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    if (!isSo) return setLasted(false);
    const timer = setTimeout(() => setLasted(true), noticeableMs);
    return () => clearTimeout(timer);
  }, [isSo]);
  return isSo && hasLasted;
}

/** What this window is waiting for, if anything. */
export function Trouble(): JSX.Element | null {
  const { status, unanswered } = useTable();
  const isSlow = useIsLasting(unanswered.value > 0);
  const waiting = unanswered.value > 0 ? plural(unanswered.value, "command") : "what you do now";
  if (status.value === "reconnecting") {
    return <Banner icon={WifiOff} text={`Connection lost. Reconnecting; ${waiting} will be sent when it is back.`} />;
  }
  if (isSlow) return <Banner icon={Hourglass} text={`Waiting for the server to answer ${waiting}…`} />;
  return isImageOverdue.value ? <Banner icon={ImageOff} text="A picture did not arrive. Trying again…" /> : null;
}
