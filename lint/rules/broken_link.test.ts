import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill } from "../../fixtures/support/lint_fixtures.ts";

test("broken-link reports a missing file or heading", async (t) => {
  const { stdout } = await lintSkill(t, "[a](gone.md) [b](#nowhere)\n\n[c]: <also gone.md>");
  assert.match(stdout, /no such file.*no such heading.*also gone/s);
});

test("broken-link accepts an encoded path, a URL and a link in code", async (t) => {
  const files = { "skills/notes/a b.md": "## Step 1: `ping`!" };
  const { lines } = await lintSkill(t, "[a](a%20b.md#step-1-ping) [b](https://example.com/x) `[c](code.md)`", {
    files,
  });
  assert.deepEqual(lines, []);
});
