import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill } from "../../fixtures/support/lint_fixtures.ts";

test("vocabulary reports an entry that is a tool, is unused, or is needed only by the docs", async (t) => {
  const files = {
    "words.txt": "hits # a field\nping spare theirs\n[docs]\nmine",
    "README.md": "`mine` `theirs` `hits`",
  };
  const { lines } = await lintSkill(t, "`hits`", { files, args: ["--vocabulary", "words.txt"] });
  assert.deepEqual(lines, [
    'words.txt:2:1 vocabulary entry "ping" is also a tool; remove it',
    'words.txt:2:6 vocabulary entry "spare" is unused; remove it',
    'words.txt:2:12 vocabulary entry "theirs" is needed only by the docs; move it under [docs]',
  ]);
});
