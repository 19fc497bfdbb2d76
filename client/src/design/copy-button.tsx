import copy from "copy-text-to-clipboard";
import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "./button.tsx";

interface CopyProps {
  text: string;
  /** What follows "Copy" in the button's name. */
  what: string;
  /** It shows "Copy" alone. */
  isShort?: boolean;
}

export function CopyButton({ text, what, isShort }: CopyProps): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const holder = useRef<HTMLSpanElement>(null);
  // navigator.clipboard does not exist on a plain-HTTP address, which is what a home network has.
  const onClick = (): void => setCopied(holder.current && copy(text, { target: holder.current }) ? text : undefined);
  const [icon, verb] = copied === text ? [Check, "Copied"] : [Copy, "Copy"];
  return (
    <span class="row" ref={holder}>
      <Button icon={icon} label={`${verb} ${what}`} onClick={onClick}>
        {isShort ? verb : `${verb} ${what}`}
      </Button>
    </span>
  );
}
