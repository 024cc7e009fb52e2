import assert from "node:assert/strict";
import { test } from "node:test";
import { containsSecret } from "./secret_rules.ts";

test("containsSecret() reads a note as it is displayed, whatever is invisible or full-width in it", () => {
  for (const note of ["pass\u200bword: dragonfly", "ｐａｓｓｗｏｒｄ：dragonfly", "Contraseña: dragonfly"])
    assert.ok(containsSecret(note), note);
});
