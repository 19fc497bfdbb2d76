import { Eye, EyeOff } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { CopyButton } from "./copy-button.tsx";
import { Field, type FieldProps } from "./fields.tsx";
import { Loading, useLoaded } from "./loading.tsx";
import { fetchCode } from "./page-code.ts";

interface LinkProps extends FieldProps {
  link: string;
  /** Showing it also shows a QR code. */
  isForPhones?: boolean;
}

/** "Invite link" loses its capital, and "GM link" and names keep theirs. */
export function inSentence(label: string): string {
  return label.replace(/^\p{Lu}(?=\p{Ll})/u, (capital) => capital.toLowerCase());
}

/** A link to copy. Its token is masked until asked for, since people stream their screens. */
export function SecretLink({ link, isForPhones, ...field }: LinkProps): JSX.Element {
  const [isShown, setShown] = useState(false);
  const name = inSentence(field.label);
  return (
    <Field {...field}>
      {(attributes) => (
        <>
          <div class="row">
            <input {...attributes} class="input grow" readOnly value={isShown ? link : "•".repeat(24)} />
            <Button
              icon={isShown ? EyeOff : Eye}
              label={`${isShown ? "Mask" : "Show"} ${name}`}
              onClick={() => setShown(!isShown)}
            />
            <CopyButton text={link} what={name} isShort />
          </div>
          {isShown && isForPhones && <LinkCode link={link} />}
        </>
      )}
    </Field>
  );
}

function LinkCode({ link }: { link: string }): JSX.Element {
  const [code] = useLoaded(() => fetchCode(() => import("./qr-code.tsx")), []);
  return (
    <Loading of={code} waiting="Drawing the QR code…">
      {({ QrCode }) => <QrCode text={link} label="QR code" />}
    </Loading>
  );
}
