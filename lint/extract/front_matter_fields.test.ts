import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom } from "../../fixtures/support/random.ts";
import { readFrontMatter } from "./front_matter_fields.ts";

const random = createRandom(5);

test("readFrontMatter() reads back nested fields, however they are quoted, spaced and commented", () => {
  const quoteRandomly = (text) => random.pick([text, `"${text}"`, `'${text}'`]);
  for (let round = 0; round < 500; round++) {
    const indent = random.pick([" ", "  ", "    ", "\t"]);
    const expected = [];
    const createLines = (path) =>
      Array.from({ length: 1 + random.nextInteger(3) }, (_, index) => {
        const [key, value] = [
          `k${index}`,
          `${random.createText("ab-", 3)} ${random.createText("cd", 2)}`.replace(/^-/, "a"),
        ];
        const start = `${indent.repeat(path.length)}${quoteRandomly(key)}:`;
        const style = random.pick(path.length < 2 ? ["plain", "folded", "map", "flow"] : ["plain"]);
        if (style === "map") return [start, ...createLines([...path, key])];
        expected.push([[...path, key, ...(style === "flow" ? ["in"] : [])].join("."), value]);
        if (style === "flow") return `${start} { ${quoteRandomly("in")}: ${quoteRandomly(value)} }`;
        if (style === "folded")
          return [`${start} >-`, ...value.split(" ").map((word) => indent.repeat(path.length + 1) + word)];
        return [
          `${start} ${quoteRandomly(value)}${random.pick(["", "  ", " # why"])}`,
          ...random.pick([[], [""], ["# k9: no"]]),
        ];
      }).flat();
    const text = ["---", ...createLines([]), "---", "k8: body"].join(random.pick(["\n", "\r\n"]));
    const { fields, invalidLines, body } = readFrontMatter(text);
    const actual = fields.filter(({ value }) => value).map(({ path, value }) => [path.join("."), value]);
    assert.deepEqual([actual, invalidLines, body], [expected, [], "k8: body"], text);
  }
});

test("readFrontMatter() never throws, and gives each field the line of its key", () => {
  for (let round = 0; round < 2000; round++) {
    const text = `---\n${random.createText(["\n", "  ", "a", ":", ": ", '"', "'", "{", "}", "- ", "#", "|", "---"], 25)}`;
    for (const { path, line } of readFrontMatter(text).fields.filter((field) => field.path.length === 1)) {
      assert.ok(text.split("\n")[line - 1].includes(path[0]), text);
    }
  }
});

test("readFrontMatter() parses list items as siblings, so their paths do not grow", () => {
  for (const indent of ["", "  "]) {
    const { fields } = readFrontMatter(`---\nlist:\n${`${indent}- k:\n`.repeat(2000)}---\n`);
    assert.deepEqual([fields.length, fields.at(-1).path], [2001, ["list", "k"]]);
  }
});
