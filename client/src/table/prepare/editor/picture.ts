import type { PictureAnswer } from "@affray/shared/protocol/uploads";
import { concerning, isRefusal, type Refusal } from "@affray/shared/refusal";
import { useRef, useState } from "preact/hooks";

type Upload = Promise<PictureAnswer | Refusal>;

/** A form's token picture, which may be on its way to the server. */
export interface Picture {
  id: string | undefined;
  fault: string | undefined;
  /** Takes the place of any choice before it. With none, there is no picture. */
  choose(upload: Upload | undefined): Promise<void>;
  /** The id, once the upload that is under way has ended. */
  settled(): Promise<string | undefined | Refusal>;
}

export function usePicture(first: string | undefined): Picture {
  const [shown, setShown] = useState<Pick<Picture, "id" | "fault">>({ id: first, fault: undefined });
  const { current: latest } = useRef<{ id: string | undefined; upload?: Upload | undefined }>({ id: first });

  async function choose(upload: Upload | undefined): Promise<void> {
    latest.upload = upload;
    const answer = await upload;
    if (latest.upload !== upload) return;
    latest.upload = undefined;
    if (!isRefusal(answer)) latest.id = answer?.id;
    setShown({ id: latest.id, fault: isRefusal(answer) ? answer.error.message : undefined });
  }

  async function settled(): Promise<string | undefined | Refusal> {
    if (!latest.upload) return latest.id;
    const answer = await latest.upload;
    return isRefusal(answer) && !latest.upload ? concerning("The picture was not taken", answer) : settled();
  }

  return { ...shown, choose, settled };
}
