import { z } from "zod";
import { type LogEntry, logEntrySchema } from "./log.ts";

// Field names are most of an entry's bytes. Packed, an object is a list of its fields in the schema's order, and a word
// from a fixed set is its index. Changing the order of the log's schemas therefore needs a new protocol version.

interface Packing {
  pack(value: unknown): unknown;
  unpack(packed: unknown): unknown;
}

const asItIs: Packing = { pack: (value) => value, unpack: (packed) => packed };

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function packingOf(schema: z.core.$ZodType): Packing {
  if (schema instanceof z.ZodOptional) return packingOf(schema.unwrap());
  if (schema instanceof z.ZodObject) return objectPacking(schema);
  if (schema instanceof z.ZodDiscriminatedUnion) return unionPacking(schema);
  if (schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral) {
    const words: unknown[] = schema instanceof z.ZodEnum ? schema.options : [...schema.values];
    return { pack: (word) => words.indexOf(word), unpack: (index) => words[Number(index)] };
  }
  if (schema instanceof z.ZodArray) {
    const item = packingOf(schema.element);
    return item === asItIs
      ? item
      : { pack: (list) => listOf(list).map(item.pack), unpack: (list) => listOf(list).map(item.unpack) };
  }
  return asItIs;
}

/** An absent field is null, and is left off when nothing follows it. `first` goes ahead of the schema's order. */
function objectPacking({ shape }: z.ZodObject, first?: { name: string; packing: Packing }): Packing {
  const fields = Object.entries<z.ZodType>(shape)
    .filter(([name]) => name !== first?.name)
    .map(([name, schema]) => ({ name, packing: packingOf(schema), isOptional: schema instanceof z.ZodOptional }))
    .sort((a, b) => Number(a.isOptional) - Number(b.isOptional));
  if (first) fields.unshift({ ...first, isOptional: false });
  const places = new Map(fields.map(({ name, packing }, index) => [name, { index, packing }]));
  return {
    pack(value) {
      const object: Record<string, unknown> = Object(value);
      const packed: unknown[] = [];
      for (const name in object) {
        const [field, place] = [object[name], places.get(name)];
        if (field === undefined || !place) continue;
        while (packed.length < place.index) packed.push(null);
        packed[place.index] = place.packing.pack(field);
      }
      return packed;
    },
    unpack(packed) {
      const value: Record<string, unknown> = {};
      for (const [index, field] of listOf(packed).entries()) {
        const known = fields[index];
        if (known && !(field === null && known.isOptional)) value[known.name] = known.packing.unpack(field);
      }
      return value;
    },
  };
}

function unionPacking(union: z.ZodDiscriminatedUnion): Packing {
  const name = union.def.discriminator;
  const options = union.options.filter((option) => option instanceof z.ZodObject);
  const kinds: unknown[] = options.map(({ shape }) => shape[name].value);
  const packing = packingOf(z.enum(kinds.map(String)));
  const packings = options.map((option) => objectPacking(option, { name, packing }));
  return {
    pack: (value) => packings[kinds.indexOf(Object(value)[name])]?.pack(value),
    unpack: (packed) => packings[Number(listOf(packed)[0])]?.unpack(packed),
  };
}

const entryPacking = packingOf(logEntrySchema);

export function packEntry(entry: LogEntry): unknown {
  return entryPacking.pack(entry);
}

export function unpackEntry(packed: unknown): LogEntry {
  return Object(entryPacking.unpack(packed));
}
