import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill, SKILL_HEADER } from "../../fixtures/support/lint_fixtures.ts";

test("too-long reports a description over the limit, which --max-description sets", async (t) => {
  const header = SKILL_HEADER.replace("Use for notes.", `>\n  ${"word ".repeat(60)}`);
  assert.deepEqual((await lintSkill(t, "", { header })).messages, [
    "the description has 299 characters; the limit is 260",
  ]);
  assert.equal((await lintSkill(t, "", { header, args: ["--max-description", "299"] })).status, 0);
});

test("too-long counts a skill's code points", async (t) => {
  assert.match((await lintSkill(t, "word ".repeat(1000))).stdout, /the limit is 5000/);
  assert.equal((await lintSkill(t, "🙂".repeat(4000))).status, 0);
});
