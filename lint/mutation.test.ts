import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createRandom } from "../fixtures/support/random.ts";
import { ROOT } from "../plugin/description.ts";
import { findSources } from "./find_sources.ts";
import { lintScopes } from "./lint.ts";
import { createStrictPreset } from "./presets.ts";
import { readRegistry } from "./registry/registry.ts";
import { getLocation } from "./source.ts";
import { readVocabulary } from "./vocabulary.ts";

const skills = findSources([join(ROOT, "skills")]);
const { tools } = readRegistry(join(ROOT, "fixtures/tools-list.json"));
const vocabulary = readVocabulary(join(ROOT, "lint/vocabulary.txt"));

function getDiagnostics(sources, registryTools = tools) {
  const registry = { tools: registryTools, file: "tools.json", text: "" };
  const preset = createStrictPreset({ maxLengths: { description: 260, skill: 5000 }, allowsUnusedWords: true });
  return lintScopes([{ sources, servers: [{ name: "patricia", prefixes: [], registry }], vocabulary }], preset)
    .diagnostics;
}

/** Mutates each match of `pattern` after the front matter in turn, and expects a diagnostic on that line. */
function assertEachReported(pattern, mutate, rule) {
  let mutationCount = 0;
  for (const source of skills) {
    const bodyOffset = source.text.startsWith("---") ? source.text.indexOf("\n---") : 0;
    for (const { 0: original, index } of source.text.matchAll(pattern)) {
      if (index < bodyOffset) continue;
      const text = source.text.slice(0, index) + mutate(original) + source.text.slice(index + original.length);
      const { line } = getLocation(source, index);
      const diagnostics = getDiagnostics(skills.map((each) => (each === source ? { ...source, text } : each)));
      const isReported = diagnostics.some(
        (diagnostic) => diagnostic.file === source.file && diagnostic.line === line && rule.test(diagnostic.rule),
      );
      assert.ok(isReported, `${source.file}:${line} ${original}`);
      mutationCount++;
    }
  }
  return mutationCount;
}

test("the shipped skills have no diagnostics before they are mutated", () => {
  assert.deepEqual(getDiagnostics(skills), []);
});

test("every tool mention, misspelt one at a time, is reported", () => {
  const random = createRandom(1);
  const names = tools.map(({ name }) => name);
  // A name with an underscore is a mention at any position, so one without backticks fails here.
  const pattern = new RegExp(
    names.map((name) => (name.includes("_") ? `\\b${name}\\b` : `(?<=\`)${name}(?=[\`(])`)).join("|"),
    "g",
  );
  const createTypo = (replacement) => (name) => {
    const index = 1 + random.nextInteger(name.length - 2);
    return name.slice(0, index) + replacement(name[index]) + name.slice(index + 1);
  };
  for (const replacement of [() => "", (letter) => letter + letter, () => "z"]) {
    assert.ok(assertEachReported(pattern, createTypo(replacement), /^unknown-/) >= tools.length);
  }
});

test("every argument of every call, misspelt one at a time, is reported", () => {
  assert.ok(assertEachReported(/(?<=`\w+\((?:[^`]*, )?)\w+(?=: )/g, (name) => `${name}x`, /unknown-argument/) > 20);
});

test("every enum value in a call, replaced one at a time, is reported", () => {
  assert.ok(assertEachReported(/(?<=\b(?:scope|decision): ")\w+/g, () => "everyone", /wrong-value/) >= 2);
});

test("each tool removed from the registry is reported", () => {
  for (const tool of tools) {
    const diagnostics = getDiagnostics(
      skills,
      tools.filter((each) => each !== tool),
    );
    assert.ok(
      diagnostics.some(({ message }) => message.includes(`"${tool.name}"`) && message.startsWith("unknown")),
      tool.name,
    );
  }
});

test("a tool added to the registry is reported", () => {
  const diagnostics = getDiagnostics(skills, [...tools, { name: "archive_memory", inputSchema: {} }]);
  assert.deepEqual(
    diagnostics.map(({ message }) => message),
    ['no skill names the tool "archive_memory"'],
  );
});

test("skills with no identifiers at all are reported", () => {
  const diagnostics = getDiagnostics(skills.map((source) => ({ ...source, text: source.text.replaceAll("`", "") })));
  assert.deepEqual(
    diagnostics.map(({ rule }) => rule),
    ["no-tools"],
  );
});
