import { Component, type ComponentChildren, type ComponentType, type FunctionComponent, h } from "preact";

/** For two lists, or two sets of props. */
export function shallowEqual(a: object, b: object): boolean {
  const [before, after] = [Object.entries(a), new Map(Object.entries(b))];
  return before.length === after.size && before.every(([key, value]) => after.has(key) && after.get(key) === value);
}

/**
 * A component that is drawn again only when its props change.
 * The one in `preact/compat` would also turn every `onChange` on the page into `onInput`.
 */
export function memo<Props extends object>(
  Inner: FunctionComponent<Props>,
  areEqual: (before: Props, after: Props) => boolean = shallowEqual,
): ComponentType<Props> {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props): boolean {
      return !areEqual(this.props, next);
    }

    render(): ComponentChildren {
      return h(Inner, this.props);
    }
  };
}
