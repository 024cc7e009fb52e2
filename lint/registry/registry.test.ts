import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createRecording,
  formatWrongPrefix,
  lintPlugin,
  lintSkill,
  STRICT_TOOLS,
} from "../../fixtures/support/lint_fixtures.ts";

const INVALID_RECORDINGS = {
  "a qualified name": [{ tools: ["mcp__notes__count"] }, /"mcp__notes__count" must be one tool's name, with no prefix/],
  "several names in one string": [{ tools: ["count, get_note"] }, /must be one tool's name/],
  "a duplicate name": [{ tools: ["count", { name: "count" }] }, /"count" is listed twice/],
  "a schema that is not an object": [{ tools: [{ name: "count", inputSchema: "x" }] }, /no "inputSchema" object/],
  "a misspelt key": [{ prefix: ["mcp__notes__"], tools: ["count"] }, /unknown key "prefix"; did you mean "prefixes"/],
  "an empty list of prefixes": [{ prefixes: [], tools: ["count"] }, /"prefixes" must be a list/],
  "a prefix that is not a string": [{ prefixes: [1], tools: ["count"] }, /"prefixes" must be a list/],
};

for (const [name, [recording, cause]] of Object.entries(INVALID_RECORDINGS)) {
  test(`readRegistry() rejects ${name}`, async (t) => {
    const { status, stderr } = await lintPlugin(t, { "commands/a.md": "Hello.", ".mcp-tools/notes.json": recording });
    assert.match(stderr, cause);
    assert.equal(status, 2);
  });
}

test("the summary says that a list of names checks no arguments", async (t) => {
  const { stdout } = await lintPlugin(t, { "commands/a.md": "`count(any: 1)`", ...createRecording("count") });
  assert.match(stdout, /^No findings.* a list of names, so no arguments were checked/);
});

test("the strict preset uses a registry's prefixes", async (t) => {
  const files = { "tools.json": { prefixes: ["mcp__a__"], tools: STRICT_TOOLS } };
  assert.deepEqual((await lintSkill(t, "mcp__a__ping mcp__b__ping", { files })).messages, [
    formatWrongPrefix("b", "mcp__a__"),
  ]);
});
