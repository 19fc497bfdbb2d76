import { onceFor } from "@affray/shared/once-for";
import { keyOfId } from "@affray/shared/protocol/room-state";
import { Protocol } from "@colyseus/core";
import { Metadata } from "@colyseus/schema";
import { StateMessage } from "./state-message.ts";

// What a client's schema state holds. The library's own instances track their changes to encode them later, but an
// entry already says what changed: these write each change as it is made, and keep only the values.

type Kind<Fields> = new () => Fields;
type Scalar = string | number | boolean | undefined;

const indexesOf = onceFor(
  (kind: Kind<unknown>) => new Map(Object.keys(Metadata.getFields(kind)).map((name, index) => [name, index])),
);

export class StateTree<Fields> {
  readonly root: Node<Fields>;
  lastRef = -1;
  /** Changes made outside `patchOf` reach only those who are later sent the full state. */
  patch: StateMessage | undefined;

  constructor(kind: Kind<Fields>) {
    this.root = new Node(this, kind);
  }

  patchOf(change: (root: Node<Fields>) => void): Buffer {
    const patch = new StateMessage(Protocol.ROOM_STATE_PATCH);
    this.patch = patch;
    change(this.root);
    this.patch = undefined;
    return patch.finish();
  }

  fullState(): Buffer {
    const message = new StateMessage(Protocol.ROOM_STATE);
    this.root.writeTo(message);
    return message.finish();
  }
}

type Tree = Pick<StateTree<unknown>, "lastRef" | "patch">;

/** An instance of a schema class. Setting what is already so adds nothing to the patch. */
export class Node<Fields> {
  readonly ref: number;
  readonly #tree: Tree;
  readonly #indexes: ReadonlyMap<PropertyKey, number>;
  readonly #values: (Scalar | Node<unknown> | NodeMap<unknown>)[] = [];

  constructor(tree: Tree, kind: Kind<Fields>) {
    this.ref = ++tree.lastRef;
    this.#tree = tree;
    this.#indexes = indexesOf(kind);
  }

  set<Name extends keyof Fields>(name: Name, value: (Fields[Name] & Scalar) | undefined): void {
    this.#put(this.#indexOf(name), value);
  }

  /** The instance in a field, made if it is not there. */
  node<Child>(name: keyof Fields, kind: Kind<Child>): Node<Child> {
    const index = this.#indexOf(name);
    const existing = this.#values[index];
    return existing instanceof Node ? existing : this.#put(index, new Node(this.#tree, kind));
  }

  /** The map in a field, made if it is not there. */
  map<Child>(name: keyof Fields, kind: Kind<Child>): NodeMap<Child> {
    const index = this.#indexOf(name);
    const existing = this.#values[index];
    return existing instanceof NodeMap ? existing : this.#put(index, new NodeMap(this.#tree, kind));
  }

  writeTo(message: StateMessage): void {
    for (const [index, value] of this.#values.entries()) if (value !== undefined) message.field(this.ref, index, value);
    for (const value of this.#values) if (typeof value === "object") value.writeTo(message);
  }

  #indexOf(name: keyof Fields): number {
    const index = this.#indexes.get(name);
    if (index === undefined) throw new Error(`The state has no field "${String(name)}".`);
    return index;
  }

  #put<Value extends Scalar | Node<unknown> | NodeMap<unknown>>(index: number, value: Value): Value {
    if (this.#values[index] !== value) {
      this.#values[index] = value;
      this.#tree.patch?.field(this.ref, index, value);
    }
    return value;
  }
}

/** A MapSchema of instances, by id. */
export class NodeMap<Fields> {
  readonly ref: number;
  readonly #tree: Tree;
  readonly #kind: Kind<unknown>;
  readonly #nodes = new Map<string, Node<unknown>>();

  constructor(tree: Tree, kind: Kind<Fields>) {
    this.ref = ++tree.lastRef;
    this.#tree = tree;
    this.#kind = kind;
  }

  ids(): Iterable<string> {
    return this.#nodes.keys();
  }

  /** Made if it is not there. */
  node(id: string): Node<Fields> {
    const existing = this.#nodes.get(id);
    if (existing) return existing;
    const node = new Node(this.#tree, this.#kind);
    this.#nodes.set(id, node);
    this.#tree.patch?.entry(this.ref, keyOfId(id), node.ref);
    return node;
  }

  delete(id: string): void {
    const node = this.#nodes.get(id);
    if (!node) return;
    this.#nodes.delete(id);
    this.#tree.patch?.deletion(this.ref, node.ref);
  }

  writeTo(message: StateMessage): void {
    for (const [id, node] of this.#nodes) message.entry(this.ref, keyOfId(id), node.ref);
    for (const node of this.#nodes.values()) node.writeTo(message);
  }
}
