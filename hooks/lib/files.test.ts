import assert from "node:assert/strict";
import { test } from "node:test";
import { parseJsonObject, SYNTAX_MISTAKES } from "./files.ts";

test("parseJsonObject() gives each syntax mistake its own fix, and sees none inside a string", () => {
  for (const { id, fix, example } of SYNTAX_MISTAKES) {
    assert.throws(
      () => parseJsonObject({ text: example, isTruncated: false }),
      ({ message }) => message.includes(fix),
      id,
    );
    const text = `{"a": ${JSON.stringify(example)} "b": 1}`;
    assert.throws(() => parseJsonObject({ text, isTruncated: false }), /check its quotes, commas and braces/, id);
  }
});
