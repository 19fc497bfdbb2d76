import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Dialog, MenuItem, openDialog } from "../../design/dialog.tsx";
import { TextField } from "../../design/fields.tsx";

const fewEnoughToScan = 12;

interface PickerProps {
  label: string;
  icon?: LucideIcon;
  /** Over the list, if not the label. */
  title?: string;
  names: string[];
  onChoose(index: number): void;
}

/** Acts on what is chosen from a list. A `select` would act at each arrow key on the way there. */
export function Picker(props: PickerProps): JSX.Element | null {
  if (props.names.length === 0) return null;
  return (
    <Button class="picker" icon={props.icon} onClick={() => openDialog(<Choices {...props} />)}>
      <span class="truncated">{props.label}</span>
    </Button>
  );
}

function Choices({ label, title = label, names, onChoose }: PickerProps): JSX.Element {
  const [search, setSearch] = useState("");
  const found = [...names.entries()].filter(([, name]) => name.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <Dialog title={title}>
      {names.length > fewEnoughToScan && <TextField label="Find" value={search} onChange={setSearch} />}
      <div>
        {found.map(([index, name]) => (
          <MenuItem key={index} onClick={() => onChoose(index)}>
            {name}
          </MenuItem>
        ))}
        {found.length === 0 && <p class="muted">Nothing has that name.</p>}
      </div>
    </Dialog>
  );
}
