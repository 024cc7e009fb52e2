import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill } from "../../fixtures/support/lint_fixtures.ts";

test("unknown-identifier accepts paths, flags, commands and environment variables", async (t) => {
  const spans =
    "`src/a_b.ts` `notes.json` `--dry-run` `-v` `pg_dump shop` `API_TOKEN` `A=1` `~/.x` `https://a.example/b_c` `mcp__x__*` `example.com`";
  const code =
    "\n```js\nconst rows = load_rows(file); console.log(rows);\nif (a) { run({ b: 1 }); }\nreturn { total: 1 };\n```";
  assert.deepEqual((await lintSkill(t, spans + code)).lines, []);
});

test("unknown-identifier reports any other backticked word, with the closest valid name", async (t) => {
  const { lines } = await lintSkill(t, "`x` `qery` `limit` `newest` `notes`");
  assert.deepEqual(lines, ['7:2 unknown identifier "x"', '7:6 unknown identifier "qery"; did you mean "query"?']);
});
