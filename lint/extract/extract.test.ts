import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom } from "../../fixtures/support/random.ts";
import { extractMentions } from "./extract.ts";
import { expandAlternatives } from "./matchers.ts";
import { createValueParser } from "./parse_value.ts";

const random = createRandom(2);

test("extractMentions() returns the offset of every name, in random Markdown, scripts and settings", () => {
  const tokens = [
    "`",
    "``",
    "```",
    "~~~",
    "\n",
    "\r\n",
    "\n\n",
    "> ",
    "- ",
    "1. ",
    "\t",
    "  ",
    "|",
    "|-|\n",
    "\\",
    "# ",
    "<!--",
    "-->",
    "a_b",
    "c",
    "(",
    ")",
    "{",
    "]",
    ": ",
    '"',
    ",",
    "mcp__s__t",
    "mcp__s__",
    "*",
    "```md\n",
    "---\ntools: ",
    "🙂",
    "/",
  ];
  let nameCount = 0;
  for (let round = 0; round < 3000; round++) {
    const text = random.createText(tokens, 40);
    for (const { name, offset } of extractMentions({
      file: "",
      text,
      kind: random.pick(["doc", "hook", "script", "settings"]),
    }).mentions) {
      assert.equal(text.slice(offset, offset + name.length), name, JSON.stringify(text));
      nameCount++;
    }
  }
  assert.ok(nameCount > 1000);
});

test("createValueParser() parses any JSON", () => {
  const createScalar = () => random.pick([true, null, random.nextInteger(99) - 9, random.createText("ab ,:)}]#/", 5)]);
  const createList = (depth) => Array.from({ length: random.nextInteger(4) }, () => createValue(depth + 1));
  const createValue = (depth) =>
    depth > 2
      ? createScalar()
      : random.pick([
          createScalar,
          createList,
          () => Object.fromEntries(createList(depth).map((item, index) => [`k${index}`, item])),
        ])(depth);
  const toJson = (value) =>
    value.fields
      ? Object.fromEntries(value.fields.map((field) => [field.name, toJson(field.value)]))
      : (value.items?.map(toJson) ?? value.literal);
  for (let round = 0; round < 500; round++) {
    const value = createValue(0);
    assert.deepEqual(
      toJson(createValueParser({ text: JSON.stringify(value, null, random.nextInteger(3)), offset: 0 })(0)),
      value,
    );
  }
});

test("expandAlternatives() lists exactly the names that a regular expression of groups matches", () => {
  const createTerm = (depth) =>
    depth > 1 || random.nextInteger(2)
      ? random.pick("ab")
      : `${random.pick(["(", "(?:"])}${createAlternation(depth + 1)})${random.pick(["", "?"])}`;
  const createAlternation = (depth) =>
    Array.from({ length: 1 + random.nextInteger(2) }, () => createTerm(depth) + random.pick(["", "a", "b"])).join("|");
  for (let round = 0; round < 300; round++) {
    const pattern = createAlternation(0);
    const [names, expression] = [expandAlternatives(pattern), new RegExp(`^(?:${pattern})$`)];
    for (const name of [
      ...names,
      ...Array.from({ length: 20 }, () => random.createText("ab", random.nextInteger(5))),
    ]) {
      assert.equal(names.includes(name), expression.test(name), `${pattern} ${name}`);
    }
  }
});

test("createValueParser() stops parsing when unclosed calls have rescanned the text several times", () => {
  const call = "mcp__p__(";
  const { mentions } = extractMentions({ file: "", text: call.repeat(10_000), kind: "doc" });
  assert.equal(mentions.length, 10_000);
  assert.ok(mentions.filter((mention) => mention.call.type === "object").length < 50);
});

test("createValueParser() parses every one of many closed calls", () => {
  const { mentions } = extractMentions({ file: "", text: "mcp__p__t(a: 1)\n".repeat(10_000), kind: "doc" });
  assert.equal(mentions.filter(({ call }) => call.fields.length === 1).length, 10_000);
});
