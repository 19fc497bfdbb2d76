import { type SchemaType, schema, t } from "@colyseus/schema";

export const Counter = schema({ value: t.number() }, "Counter");

export const EmptyState = schema({ counter: t.ref(Counter).view() }, "Empty");
export type EmptyState = SchemaType<typeof EmptyState>;
