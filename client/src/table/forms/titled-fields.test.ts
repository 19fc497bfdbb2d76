import { expect, test } from "vitest";
import { z } from "zod";
import { describe, sentFor } from "./titled-fields.ts";

test.each([
  { field: z.literal([1, 2]), shown: "2", means: 2 },
  { field: z.enum(["hot", "cold"]).optional(), shown: "", means: undefined },
  { field: z.boolean(), shown: undefined, means: false },
  { field: z.boolean().default(true), shown: false, means: false },
  { field: z.boolean().optional(), shown: false, means: undefined },
  { field: z.boolean().optional(), shown: true, means: true },
  { field: z.int().default(3), shown: 0, means: 0 },
  { field: z.string().optional(), shown: "", means: undefined },
])("a control that shows $shown gives its command $means", ({ field, shown, means }) => {
  const command = z.object({ field });
  const { properties, required } = describe(command);
  expect(command.parse({ field: sentFor(properties.field, shown, required !== undefined) }).field).toBe(means);
});
