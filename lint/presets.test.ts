import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PLUGIN_ROOT } from "../fixtures/support/sandbox.ts";
import { ANY_PLUGIN_PRESET, createStrictPreset } from "./presets.ts";

const { rules } = createStrictPreset({ maxLengths: { description: 1, skill: 1 } });

test("docs/lint-rules.md lists every rule with its description and its presets", () => {
  const manual = readFileSync(join(PLUGIN_ROOT, "docs/lint-rules.md"), "utf8");
  for (const rule of rules) {
    const presets = ANY_PLUGIN_PRESET.rules.includes(rule) ? "Both" : "Strict";
    assert.ok(manual.includes(`| ${rule.id} | ${presets} | ${rule.description} |`), rule.id);
  }
});

test("every file in lint/rules is a rule of the strict preset, with its test beside it", () => {
  const expected = rules.flatMap(({ id }) => [".ts", ".test.ts"].map((suffix) => id.replaceAll("-", "_") + suffix));
  assert.deepEqual(readdirSync(join(PLUGIN_ROOT, "lint/rules")).sort(), [...expected, "rule.ts"].sort());
});
