import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill, SKILL_HEADER } from "../../fixtures/support/lint_fixtures.ts";

test("no-tools reports skills that name no tool, once, with or without --partial", async (t) => {
  for (const args of [[], ["--partial"]]) {
    const { messages } = await lintSkill(t, "", { header: SKILL_HEADER.replaceAll("`", ""), args });
    assert.deepEqual(messages, ["the skills name no tool of this registry"]);
  }
});
