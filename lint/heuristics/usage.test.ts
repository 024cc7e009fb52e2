import assert from "node:assert/strict";
import { test } from "node:test";
import { findUsagePattern, USAGE_PATTERNS } from "./usage.ts";

for (const { id, examples } of USAGE_PATTERNS) {
  test(`findUsagePattern() classifies the examples of ${id}`, () => {
    const findId = (text) => findUsagePattern(text, text.search(/\bx\b/), "x")?.id;
    assert.ok(examples.matching.length > 0 && examples.nonMatching.length > 0);
    for (const text of examples.matching) assert.equal(findId(text), id, text);
    for (const text of examples.nonMatching) assert.notEqual(findId(text), id, text);
  });
}
