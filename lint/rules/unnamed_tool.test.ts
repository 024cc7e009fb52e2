import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill, SKILL_HEADER } from "../../fixtures/support/lint_fixtures.ts";

const header = SKILL_HEADER.replace(" or `ping`", "");

test("unnamed-tool reports a tool that only the docs name", async (t) => {
  const { lines } = await lintSkill(t, "", { header, files: { "README.md": "`ping`" } });
  assert.match(lines.join(), /^tools\.json:1:\d+ no skill names the tool "ping"$/);
});

test("--partial disables unnamed-tool", async (t) => {
  assert.equal((await lintSkill(t, "", { header, args: ["--partial"] })).status, 0);
});
