import { pictureOfIcon } from "@affray/shared/protocol/icons";
import { ImagePlus, Search, X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../../design/button.tsx";
import { openDialog } from "../../../design/dialog.tsx";
import { useTable } from "../../table.ts";
import { FileButton } from "../file-picker.tsx";
import { Thumbnail } from "../thumbnail.tsx";
import { filesOf } from "../uploading.ts";
import { IconDialog, OfferedIcons } from "./icon-picker.tsx";
import type { Picture } from "./picture.ts";

/** An icon or an upload. Until there is one, icons are offered for the combatant's `name`. */
export function PictureField({ id, fault, choose, name }: Picture & { name: string }): JSX.Element {
  const table = useTable();
  const chooseIcon = (icon: string) => choose(Promise.resolve({ id: pictureOfIcon(icon) }));
  return (
    <fieldset class="prepare-group">
      <legend>Token picture</legend>
      <div class="row">
        <Thumbnail picture={id} alt="The token" />
        <Button icon={Search} onClick={() => openDialog(<IconDialog onChoose={chooseIcon} />)}>
          Choose an icon
        </Button>
        <FileButton
          icon={ImagePlus}
          label="Choose a picture"
          accept="image/png,image/jpeg,image/webp"
          onFile={(file, onProgress) => choose(filesOf(table).uploadPicture(file, { onProgress }))}
        />
        {id && <Button variant="quiet" icon={X} label="Remove the picture" onClick={() => choose(undefined)} />}
        {!id && name !== "" && <OfferedIcons name={name} onChoose={chooseIcon} />}
      </div>
      <p class="fault" role="status">
        {fault}
      </p>
    </fieldset>
  );
}
