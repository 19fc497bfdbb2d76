import { expect, test } from "vitest";
import { isSameJson, isShallow } from "./plain-json.ts";

test.each([
  { a: '{"x":1,"y":[2,{}]}', b: '{"y":[2,{}],"x":1}', same: true },
  { a: '{"constructor":{"stacks":1}}', b: '{"constructor":{"stacks":1}}', same: true },
  { a: "[0]", b: "[-0]", same: true },
  { a: '{"constructor":{"stacks":1}}', b: '{"constructor":{"stacks":2}}', same: false },
  { a: '{"__proto__":{}}', b: '{"x":{}}', same: false },
  { a: '{"x":1}', b: '{"x":1,"y":null}', same: false },
  { a: "[1,2]", b: "[2,1]", same: false },
  { a: "[1]", b: "[1,null]", same: false },
  { a: "[]", b: "{}", same: false },
  { a: "null", b: "{}", same: false },
  { a: "1", b: '"1"', same: false },
])("$a is the same as $b: $same", ({ a, b, same }) => {
  const [first, second] = [JSON.parse(a), JSON.parse(b)];
  expect([isSameJson(first, second), isSameJson(second, first)]).toEqual([same, same]);
});

test("each list and each object is one level of depth", () => {
  const value = { x: 1, y: [null, { z: "text" }] };
  expect([isShallow(value, 3), isShallow(value, 2)]).toEqual([true, false]);
});
