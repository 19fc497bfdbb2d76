import "./icon-picker.css";
import { iconsPath, pathOfIcon } from "@affray/shared/protocol/icons";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { call } from "../../../connection/transfer.ts";
import { Button } from "../../../design/button.tsx";
import { closeDialog, Dialog } from "../../../design/dialog.tsx";
import { TextField } from "../../../design/fields.tsx";
import { Loading, useLoaded } from "../../../design/loading.tsx";
import { IconCredit } from "../../combatants/icon-credit.tsx";
import { iconsFor, searchIcons } from "./icon-search.ts";

const pageSize = 60;
const mostOffered = 3;
const longestSearch = 60;

const fetchNames = (): Promise<string[] | Refusal> => call(iconsPath, "GET");

interface ChoiceProps {
  onChoose(icon: string): void;
}

function IconButtons({ icons, onChoose }: ChoiceProps & { icons: readonly string[] }): JSX.Element {
  return (
    <>
      {icons.map((icon) => (
        <Button
          key={icon}
          variant="quiet"
          class="icon-choice"
          label={`Icon: ${icon.replaceAll("-", " ")}`}
          onClick={() => onChoose(icon)}
        >
          <img src={pathOfIcon(icon)} alt="" loading="lazy" />
        </Button>
      ))}
    </>
  );
}

/** A few icons that suit a name. */
export function OfferedIcons({ name, onChoose }: ChoiceProps & { name: string }): JSX.Element {
  const [names] = useLoaded(fetchNames, []);
  const icons = useMemo(() => (names && !isRefusal(names) ? iconsFor(names, name) : []), [names, name]);
  return <IconButtons icons={icons.slice(0, mostOffered)} onChoose={onChoose} />;
}

export function IconDialog({ onChoose }: ChoiceProps): JSX.Element {
  const [names] = useLoaded(fetchNames, []);
  const [{ search, shown }, setList] = useState({ search: "", shown: pageSize });
  const choose = (icon: string): void => {
    closeDialog();
    onChoose(icon);
  };
  return (
    <Dialog title="Choose an icon">
      <TextField
        label="Find an icon"
        placeholder="wolf, helmet, robot…"
        value={search}
        maxLength={longestSearch}
        onChange={(typed) => setList({ search: typed, shown: pageSize })}
      />
      <div class="icon-choices">
        <Loading of={names} waiting="Loading the icons…">
          {(all) => {
            const found = searchIcons(all, search);
            return (
              <>
                <IconButtons icons={found.slice(0, shown)} onChoose={choose} />
                <p class="muted" role="status">
                  {found.length === 0 && "No icon has that in its name. The names are in English."}
                </p>
                {found.length > shown && (
                  <Button onClick={() => setList({ search, shown: shown + pageSize })}>Show more</Button>
                )}
              </>
            );
          }}
        </Loading>
      </div>
      <IconCredit />
    </Dialog>
  );
}
