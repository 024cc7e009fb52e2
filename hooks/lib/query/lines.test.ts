import assert from "node:assert/strict";
import { test } from "node:test";
import { getQuery } from "../../../fixtures/support/corpus.ts";
import { readLines } from "./lines.ts";

const classify = (prompt) => readLines(prompt).map(({ ruleId }) => ruleId ?? "prose");

test("readLines() classifies each line, and the sentences between lines of output", () => {
  assert.deepEqual(classify("billing fails with TypeError: x is undefined"), ["prose", "output"]);
  assert.deepEqual(classify("TypeError: x is undefined, can you fix it"), ["prose"]);
  assert.deepEqual(classify("a(b[c]) = d(e)"), ["symbols"]);
  assert.deepEqual(classify("see https://example.com/a?b=1&c=2&d=3&e=4"), ["prose"]);
  assert.deepEqual(classify("why?\nERROR refused\nCheck the firewall.\nERROR refused\n\nit broke today\n\nany idea"), [
    "prose",
    "log-line",
    "amid-output",
    "log-line",
    "prose",
    "prose",
  ]);
});

test("readLines() reads the start, the last question and the end of a long prompt", () => {
  const filler = "and so on\n".repeat(2000);
  const query = getQuery(`Lisbon\n${filler}Madrid\n${filler}is it in Porto?\n${filler}it is in Faro`);
  assert.deepEqual(query.match(/[A-Z]\w+/g), ["Lisbon", "Porto", "Faro"]);
});

test("a credential keyword at the end of a hidden span still applies to the words after it", () => {
  for (const span of ["<private>the password is</private>", "[private: my API key:]", "```\nEnter password:\n```\n"])
    assert.equal(getQuery(`${span} dragonfly, why is billing slow?`), "why is billing slow?", span);
  assert.match(getQuery("<private>the password is long</private> why is Lisbon slow?"), /Lisbon/);
});
