import assert from "node:assert/strict";
import { test } from "node:test";
import { getQuery } from "../../../fixtures/support/corpus.ts";
import { createRandom } from "../../../fixtures/support/random.ts";
import { createSandbox } from "../../../fixtures/support/sandbox.ts";
import { readLines } from "./lines.ts";

const PRIVATE_TAGS = [
  ["<private>", "</private>"],
  ["＜ＰＲＩＶＡＴＥ＞", "＜／private＞"],
  ["< Private >", "< / pri\u200bvate >"],
  ["<p r i v a t e>", "<\\private>"],
  ["<𝐩𝐫𝐢𝐯𝐚𝐭𝐞>", "</pri\ufe0fva\u{e0020}te>"],
  ['<private reason="deal">', "</private>"],
  ["[private]", "（/private）"],
  ["(private)", "(/private)"],
  ["{{private}}", "{{/private}}"],
  ["«private»", "【/private】"],
  ["&lt;private&gt;", "&lt;/private&gt;"],
  ["&#60;private&#62;", "&#x3C;&#x2F;private&#x3E;"],
  ["%3Cprivate%3E", "%3C%2Fprivate%3E"],
  ["\\<private\\>", "\\<\\/private\\>"],
  ["\\[private\\]", "\\[/private\\]"],
];
const INLINE_TAGS = [
  ["<private: ", ">"],
  ["[private: ", "]"],
  ["[Private - ", "]"],
  ["[private ", "]"],
  ["(private: ", ")"],
  ["【private：", "】"],
];

test("a private tag holds in any brackets, escaped, spaced or inline, and hides only its content", () => {
  for (const [opening, closing] of [...PRIVATE_TAGS, ...INLINE_TAGS]) {
    assert.equal(getQuery(`who owns ${opening}Globex merger${closing} billing?`), "who owns billing?", opening);
    assert.equal(getQuery(`who owns billing? ${opening}Globex merger`), "who owns billing?", opening);
  }
});

test("marks that interleave hide whatever any reading of them hides", () => {
  for (const prompt of [
    "Globex </private> who owns billing?",
    "who owns [private: Globex [EU] Globex] billing?",
    "who owns <private: margin > Globex> billing?",
    "who owns billing? &lt;private: margin > Globex&gt; Globex",
    "who owns billing?\n```\nstrip the </private> tag\nGlobex?\n```",
    "who owns billing? <private>\n```\n</private>\n```\nGlobex",
    "<private>``` Globex</private>\n```\nGlobex\n```\n</private>who owns billing?\n```",
    "who owns billing? ```\n```\nGlobex?\n```",
    "who owns billing? [private: ```] Globex ``` ```a```",
    "who owns billing? [private: ```] ``` is the Globex merger on? ``` [private: ```]",
    'who owns billing? <pasted_content id="a">Is the Globex merger on?</pasted_content id="a">',
    "who owns billing?\n```\nstray\n```\nGlobex?\n```\n",
    "who owns billing?\n```\n```js\nGlobex?\n```\n",
    'who owns billing? <private><pasted_content id="a"></private></pasted_content id="a"> Globex',
    "who <system-reminder>Globex <system-reminder>a</system-reminder> Globex</system-reminder> owns billing?",
  ]) {
    assert.doesNotMatch(getQuery(prompt), /Globex/, prompt);
  }
});

test("words outside a tag are not hidden, and the word private is not a tag in prose, in code or in a path", () => {
  for (const prompt of [
    "move billing to a private subnet",
    "move billing (private subnet) today",
    "set [private_key] in billing",
    "[private: a] move billing [EU]",
    "check [/private/var] for billing",
  ]) {
    assert.match(getQuery(`${prompt} in Lisbon`), /billing.* Lisbon/, prompt);
  }
});

test("readLines() returns no hidden text as prose", () => {
  const prompt =
    'see <private>a</private>https://example.com/b\n```\nc\n```\n<pasted_content id="1">d</pasted_content id="1">';
  assert.deepEqual(
    readLines(prompt).flatMap(({ text, isProse }) => (isProse ? text : [])),
    ["see  https://example.com/b"],
  );
});

test("text in a private span or a fence never reaches a query, whatever surrounds it", () => {
  const random = createRandom(19);
  const neutralParts = [
    "who owns billing",
    "?",
    "<",
    ">",
    "a < b",
    "->",
    "[",
    "]",
    "(",
    ")",
    "`",
    "``",
    "\n",
    "\n\n",
    "&lt;",
    "\\",
    "\u200b",
    "<b>",
    "部署",
  ];
  const strayMarks = [
    "```",
    "\n```js\n",
    "\n~~~\n",
    "<private>",
    "</private>",
    "[private: ",
    "<private ",
    "<system-reminder>",
    "</system-reminder>",
  ];
  const createText = (parts) =>
    Array.from({ length: random.nextInteger(5) }, () => random.pick(parts)).join(random.pick(["", " "]));
  const createContent = (parts) => `${createText(parts)} Globex merger? ${createText(parts)} Globex `;
  const createPrivateSpan = (depth) => {
    const [opening, closing] = random.pick(PRIVATE_TAGS);
    const nested = depth > 0 ? random.pick([() => "", createPrivateSpan, createFence])(depth - 1) : "";
    return `${opening}${createContent([...neutralParts, "```", "\n```\n"])} ECONNRESET ${nested} Globex ${closing}`;
  };
  const createFence = () => {
    const mark = random.pick(["````", "~~~~"]);
    const parts = [
      ...neutralParts.filter((part) => !part.includes("`")),
      "<private>",
      "</private>",
      "[private: a]",
      "\n```\n",
    ];
    return `\n${mark}${random.pick(["", "ts"])}\n${createContent(parts)}\n${mark}\n`;
  };
  const createInlineSpan = () =>
    random.pick(INLINE_TAGS).join(createContent(["who owns", "\n", "```", "[a]", "(b)", "<c>"]));

  let searchCount = 0;
  for (let iteration = 0; iteration < 4000; iteration++) {
    const surroundings = random.nextInteger(2) ? neutralParts : [...neutralParts, ...strayMarks];
    const span = random.pick([createPrivateSpan, createFence, createInlineSpan])(2);
    const prompt = `Refunds ${createText(surroundings)}${span}${createText(surroundings)} today`;
    const query = getQuery(prompt);
    assert.doesNotMatch(query, /Globex|merger|ECONNRESET/, JSON.stringify(prompt));
    if (query) searchCount++;
  }
  // Hiding every prompt whole would pass the assertion above.
  assert.ok(searchCount > 2000, `${searchCount} of 4000 prompts were searched`);
});

test("the command in hooks.json sends nothing of a private span or a fence", async (t) => {
  const sandbox = await createSandbox(t);
  await sandbox.sendPrompt("Refunds are < 500 for [private] Globex merger [/private] -> who owns billing?");
  await sandbox.sendPrompt("Who owns billing for [private: Globex merger] accounts?");
  await sandbox.sendPrompt(
    "Who owns billing?\n```\nstrip the </private> tag\nIs the Globex merger on?\n```\nthanks a lot",
  );
  assert.deepEqual(
    sandbox.server.received.map((request) => request.arguments.query),
    ["Refunds are 500 for who owns billing?", "Who owns billing for accounts?", "Who owns billing? thanks a lot"],
  );
});
