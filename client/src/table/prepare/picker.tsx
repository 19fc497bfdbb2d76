import type { JSX } from "preact";

/** A list that acts on what is chosen from it, and then shows its label again. */
export function Picker({
  label,
  names,
  onChoose,
}: {
  label: string;
  names: string[];
  onChoose(index: number): void;
}): JSX.Element | null {
  if (names.length === 0) return null;
  return (
    <select
      class="input prepare-inline"
      aria-label={label}
      onChange={({ currentTarget }) => {
        onChoose(currentTarget.selectedIndex - 1);
        currentTarget.selectedIndex = 0;
      }}
    >
      <option>{label}…</option>
      {names.map((name, index) => (
        <option key={index}>{name}</option>
      ))}
    </select>
  );
}
