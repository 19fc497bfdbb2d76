import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../design/dialog.tsx";
import { Checkbox } from "../../design/fields.tsx";
import { chime, notificationPermission, wantsChime, wantsNotifications } from "./alerts.ts";

export function AlertsDialog(): JSX.Element {
  const [permission, setPermission] = useState(notificationPermission);
  function chooseChime(isOn: boolean): void {
    wantsChime.value = isOn;
    if (isOn) chime();
  }
  async function chooseNotifications(isOn: boolean): Promise<void> {
    wantsNotifications.value = isOn;
    if (isOn) setPermission(await Notification.requestPermission());
  }
  return (
    <Dialog title="Chime and notifications">
      <p class="muted">For when your turn comes, or you are asked whether you react. This device keeps the choice.</p>
      <Checkbox label="Play a chime" value={wantsChime.value} onChange={chooseChime} />
      {permission === "denied" ? (
        <p class="muted">
          This browser does not allow notifications here. They need HTTPS, and its permission for this site.
        </p>
      ) : (
        <Checkbox
          label="Show a notification"
          hint="While you are in another window."
          value={wantsNotifications.value && permission === "granted"}
          onChange={chooseNotifications}
        />
      )}
    </Dialog>
  );
}
