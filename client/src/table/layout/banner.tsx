import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

interface BannerProps {
  icon: LucideIcon;
  text: ComponentChildren;
  children?: ComponentChildren;
}

export function Banner({ icon: Icon, text, children }: BannerProps): JSX.Element {
  return (
    <div class="card banner">
      <Icon />
      <p class="grow">{text}</p>
      {children}
    </div>
  );
}
