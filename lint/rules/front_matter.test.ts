import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSkill, SKILL_HEADER } from "../../fixtures/support/lint_fixtures.ts";

const INVALID_HEADERS = {
  "a skill with no front matter": [SKILL_HEADER.slice(4), /must start with front matter/],
  "a name other than the directory's": [
    SKILL_HEADER.replace("name: notes", "name: other"),
    /must equal the directory name/,
  ],
  "an invalid name": [SKILL_HEADER.replace("name: notes", "name: No--tes"), /single hyphens/],
  "a misspelt key": [
    SKILL_HEADER.replace("description", "descripton"),
    /"description" is missing.*did you mean "description"/s,
  ],
  "a duplicate key": [SKILL_HEADER.replace("name: notes", "name: notes\nname: notes"), /duplicate key/],
  "a value that needs quotes": [SKILL_HEADER.replace("for notes", "for: notes"), /not valid YAML/],
};

for (const [name, [header, expected]] of Object.entries(INVALID_HEADERS)) {
  test(`front-matter reports ${name}`, async (t) => {
    assert.match((await lintSkill(t, "", { header })).stdout, expected);
  });
}
