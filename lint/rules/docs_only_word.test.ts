import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill } from "../../fixtures/support/lint_fixtures.ts";

test("docs-only-word reports a word from the [docs] section in a skill, and accepts it in the docs", async (t) => {
  const files = { "words.txt": "[docs]\nmine", "README.md": "`mine`" };
  const { lines } = await lintSkill(t, "`mine`", { files, args: ["--vocabulary", "words.txt"] });
  assert.deepEqual(lines, ['7:2 "mine" is in the vocabulary for the docs only']);
});
