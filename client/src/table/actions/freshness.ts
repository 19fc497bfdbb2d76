import { useEffect, useState } from "preact/hooks";

/** Whether the value changed within the last `ms`. */
export function useFreshness(value: string, ms: number): boolean {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled !== value;
}
