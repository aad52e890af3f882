import { afterEach, expect, test } from "vitest";
import { watchZustand } from "../../src/host/patches/zustand.ts";

const original = Object.assign;
afterEach(() => {
  Object.assign = original;
});

test("only a call with three arguments whose result has a store's field is reported", () => {
  const seen = [];
  watchZustand(["field"], (state) => seen.push(state));
  Object.assign({}, { field: 1 });
  Object.assign({}, { other: 1 }, { other: 2 });
  Object.assign({}, { field: 1 }, {}, {});
  const state = Object.assign({}, { field: 1, other: 1 }, { field: 2 });
  expect(seen).toEqual([{ field: 2, other: 1 }]);
  expect(seen[0]).toBe(state);
});

test("results, errors and the function's own name and length stay the same, even if our listener throws", () => {
  watchZustand(["field"], () => {
    throw new Error("Our own fault");
  });
  const target = {};
  expect(Object.assign(target, { field: 1 }, null)).toBe(target);
  expect(Object.assign("text", undefined, { field: 1 })).toEqual(original("text", undefined, { field: 1 }));
  expect(() => Object.assign(null, {}, {})).toThrow(TypeError);
  expect(() => Object.assign(Object.freeze({}), { field: 1 }, {})).toThrow(TypeError);
  expect([Object.assign.name, Object.assign.length, Object.keys(Object)]).toEqual(["assign", 2, []]);
});
