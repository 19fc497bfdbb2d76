/** A browser may block its storage or run out of it. The page then works, and remembers nothing. */
class Memory {
  readonly #open: () => Storage;

  constructor(open: () => Storage) {
    this.#open = open;
  }

  keys(): string[] {
    return this.#use(Object.keys) ?? [];
  }

  get(key: string): string | undefined {
    return this.#use((storage) => storage.getItem(key)) ?? undefined;
  }

  /** With no value, it forgets the key. */
  set(key: string, value: string | undefined): void {
    this.#use((storage) => (value === undefined ? storage.removeItem(key) : storage.setItem(key, value)));
  }

  #use<Result>(action: (storage: Storage) => Result): Result | undefined {
    try {
      return action(this.#open());
    } catch {
      return undefined;
    }
  }
}

export const browserMemory: Memory = new Memory(() => localStorage);
export const tabMemory: Memory = new Memory(() => sessionStorage);
