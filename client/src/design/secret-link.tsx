import copy from "copy-text-to-clipboard";
import { Check, Copy, Eye, EyeOff } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Field, type FieldProps } from "./fields.tsx";
import { QrCode } from "./qr-code.tsx";

interface LinkProps extends FieldProps {
  link: string;
  /** Showing it also shows a QR code. */
  isForPhones?: boolean;
}

/** A link to copy. Its token is masked until asked for, since people stream their screens. */
export function SecretLink({ link, isForPhones, ...field }: LinkProps): JSX.Element {
  const [isShown, setShown] = useState(false);
  const [copied, setCopied] = useState<string>();
  const row = useRef<HTMLDivElement>(null);
  const name = field.label.toLowerCase();
  // navigator.clipboard does not exist on a plain-HTTP address, which is what a home network has.
  const copyLink = (): void => setCopied(row.current && copy(link, { target: row.current }) ? link : undefined);
  return (
    <Field {...field}>
      {(attributes) => (
        <>
          <div class="row" ref={row}>
            <input {...attributes} class="input grow" readOnly value={isShown ? link : "•".repeat(24)} />
            <Button
              icon={isShown ? EyeOff : Eye}
              label={`${isShown ? "Mask" : "Show"} ${name}`}
              onClick={() => setShown(!isShown)}
            />
            <Button
              icon={copied === link ? Check : Copy}
              label={`${copied === link ? "Copied" : "Copy"} ${name}`}
              onClick={copyLink}
            >
              {copied === link ? "Copied" : "Copy"}
            </Button>
          </div>
          {isShown && isForPhones && <QrCode text={link} label="QR code" />}
        </>
      )}
    </Field>
  );
}
