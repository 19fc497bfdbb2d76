import "./file-picker.css";
import { type LucideIcon, Upload } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface PickerProps {
  label: string;
  /** Left out where a phone would grey out files of a kind that it does not know. */
  accept?: string;
  multiple?: boolean;
  /** `others` are the rest of those that were chosen together. */
  onFile(file: File, onProgress: (share: number) => void, others: File[]): Promise<void>;
}

/** The input lies unseen over its label, so that both a press and a dropped file reach it. */
function useFileInput({ label, accept, multiple, onFile }: PickerProps): {
  input: JSX.Element;
  share: number | undefined;
} {
  const [share, setShare] = useState<number>();
  async function take(input: HTMLInputElement): Promise<void> {
    const [file, ...others] = input.files ?? [];
    // The same file, once it is mended, has to count as a change.
    input.value = "";
    if (!file || share !== undefined) return;
    setShare(0);
    await onFile(file, setShare, others);
    setShare(undefined);
  }
  const input = (
    <input
      type="file"
      aria-label={label}
      accept={accept}
      multiple={multiple}
      aria-disabled={share !== undefined}
      onClick={(event) => share !== undefined && event.preventDefault()}
      onChange={({ currentTarget }) => take(currentTarget)}
    />
  );
  return { input, share };
}

export function FileDrop({ children, ...picker }: PickerProps & { children: ComponentChildren }): JSX.Element {
  const { input, share } = useFileInput(picker);
  return (
    <div class="prepare-file prepare-drop">
      <Upload />
      {share === undefined ? (
        <>
          <strong>{picker.label}, or drop it here</strong>
          <span class="muted">{children}</span>
        </>
      ) : (
        <>
          <strong>{share < 1 ? `Uploading: ${Math.floor(share * 100)}%` : "Reading the file"}</strong>
          <progress aria-label="Upload" value={share} />
        </>
      )}
      {input}
    </div>
  );
}

export function FileButton({ icon: Icon, ...picker }: PickerProps & { icon: LucideIcon }): JSX.Element {
  const { input, share } = useFileInput(picker);
  return (
    <div class="prepare-file button">
      <Icon />
      {share === undefined ? picker.label : <progress aria-label="Upload" value={share} />}
      {input}
    </div>
  );
}
