import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluatePrompt, getQuery, readLabelled, sendsSecret } from "../../../fixtures/support/corpus.ts";
import { createRandom } from "../../../fixtures/support/random.ts";
import { createSandbox } from "../../../fixtures/support/sandbox.ts";
import { containsLeak, createSyntheticSecrets } from "../../../fixtures/support/synthetic_secrets.ts";
import { getTokenType } from "./allowlist.ts";

const { search, skip } = readLabelled("prompts");
const { templates, examples, ordinary } = readLabelled("secrets");

test("prompts with a topic are searched, and those without are not", () => {
  assert.deepEqual(
    search.filter((prompt) => !getQuery(prompt)),
    [],
  );
  assert.deepEqual(skip.filter(getQuery), []);
});

test("secrets are redacted, however they are introduced", () => {
  assert.deepEqual(examples.filter(sendsSecret), []);
});

test("a password is redacted however its keyword is split or misspelt", () => {
  for (const name of ["pass werd", "ps wd", "pas wword", "p@ss wurd"]) {
    assert.doesNotMatch(getQuery(`staging ${name} for billing dragonfly`), /dragonfly/, name);
  }
});

test("ordinary questions keep their identifiers, and plain ones are sent as typed", () => {
  assert.deepEqual(
    ordinary.filter(({ text, keep }) => !keep.every((word) => getQuery(text).includes(word))),
    [],
  );
  for (const prompt of [
    "What is our password policy?",
    "部署流程是什麼？",
    "¿Quién lleva PROJ-123 (el de k8s)?",
    "用Redis做缓存吗",
    "list the onboarding steps which billing apps will need",
    "at some point billing moved to flake.nix",
  ]) {
    assert.equal(getQuery(prompt), prompt);
  }
});

test("no part of an address or a personal number is sent, however it is spaced", () => {
  for (const value of [
    ...[
      "kim@example.com",
      "kim at example dot com",
      "kim arobase example point fr",
      "kim at example point io",
      "小明@例子.中国",
      "https://example.com/機密/plan",
      "intranet.example.com/plan",
    ],
    ...[
      "192.0.2.14",
      "2001:db8::7",
      "+44 20 7946 0958",
      "(212) 555-0147 x209",
      "01 99 00 12 34",
      "DE89 3704 0044 0532 0130 00",
    ],
    ...[
      "/home/kim/plan.md",
      "~/kim/plan.md",
      "/Users/Kim Doe/plan.md",
      "C:\\Users\\Kim Doe\\plan.md",
      "/Users/小明/plan.md",
    ],
    ...[
      "../../Users/kim/plan.md",
      "3A 9F 11 C4 7E",
      "612.345.678",
      "4111, 1111, 1111, 1111",
      "~/Kim Doe List.xlsx",
      "export/home/kim/a.md",
      "corpVpn.example.cloud",
      "t r o u t",
    ],
  ]) {
    assert.equal(
      getQuery(`does the importer accept data such as this one ${value}`).replace(/( such| as| this| one)*$/, ""),
      "does the importer accept data",
      value,
    );
  }
});

test("no random token of letters with digits or symbols is sent, wherever it stands, unless the allowlist accepts it", () => {
  const random = createRandom(11);
  const prompts = [...search, ...ordinary.map(({ text }) => text)];
  let acceptedCount = 0;
  for (let iteration = 0; iteration < 3000; iteration++) {
    const letters = random.pick([
      "abcdefghijklmnopqrstuvwxyz",
      "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz",
      "abcdef",
    ]);
    const others = random.pick(["0123456789", "0123456789!#$%&*+-./:=?@^_~", "#$%&+=@^~"]);
    const token =
      random.pick([...letters]) +
      random.pick([...others]) +
      random.createText(letters + others, 5 + random.nextInteger(20)) +
      random.pick([...letters]);
    const words = random.pick(prompts).split(/(?<= )|(?<=[\u3041-\u9fff])/);
    const index = random.nextInteger(words.length + 1);
    const [open, close] = random.pick([
      [" ", " "],
      [' "', '" '],
      [" (", "), "],
      [" `", "` "],
      ["\n", "\n"],
      ["用", "吧"],
    ]);
    const query = getQuery([...words.slice(0, index), open, token, close, ...words.slice(index)].join(""));
    if (getTokenType(token)) acceptedCount++;
    else assert.ok(!containsLeak(query, token), `${token} in ${query}`);
  }
  // The allowlist must stay narrow, or the assertion above would check nothing.
  assert.ok(acceptedCount < 30, `${acceptedCount} of 3000 tokens were accepted`);
});

test("no part of a secret is sent, wherever it stands in a prompt of any length", () => {
  const random = createRandom(7);
  const createFiller = (length) => "Some more background here.\n".repeat(800).slice(0, length).replace(/\w*$/, "");
  // Around the query's limit, and around the edges of the passages that are read of a long prompt.
  const pickLength = () =>
    random.pick([0, 0, 0, 260, 3900, 3950, 20_000]) + random.nextInteger(2) * random.nextInteger(50);
  for (let iteration = 0; iteration < 430; iteration++) {
    const { text, secrets } = createSyntheticSecrets(templates[iteration % templates.length], random);
    const query = getQuery(`${createFiller(pickLength())}\n${text}\n${createFiller(pickLength())}`);
    assert.ok(query.length <= 300 && query.isWellFormed());
    assert.ok(!secrets.some((secret) => containsLeak(query, secret)), `${text} => ${query}`);
  }
});

test("a value whose keyword is in the unread part of a long prompt is redacted", () => {
  const tail = ` dragonfly.${"\nok".repeat(1330)}`.slice(0, 4000);
  assert.doesNotMatch(getQuery(`${"ok\n".repeat(9000)}the password is${tail}`), /dragonfly/);
});

test("after hundreds of keywords, even common words near one are redacted", () => {
  const createPrompt = (keywordCount) => `${"password reset ".repeat(keywordCount)}for the invoice`;
  assert.match(getQuery(createPrompt(100)), /invoice/);
  assert.doesNotMatch(getQuery(createPrompt(300)), /invoice/);
});

test("a prompt with too many fences or private spans to read sends nothing", () => {
  for (const span of ["```\na\n```\n", "<private>a</private>"]) {
    assert.equal(getQuery(`Who owns billing?\n${span.repeat(100)}`), "Who owns billing?");
    assert.equal(getQuery(`Who owns billing?\n${span.repeat(10_001)}`), "");
  }
});

test("each labelled query keeps its subject and drops what is private", () => {
  for (const { text, keep = [], drop = [] } of readLabelled("queries").queries) {
    const query = getQuery(text);
    assert.deepEqual(
      [keep.filter((word) => !query.includes(word)), drop.filter((word) => query.includes(word))],
      [[], []],
      text,
    );
  }
});

test("the command in hooks.json sends the same queries", async (t) => {
  const sandbox = await createSandbox(t);
  const prompts = readLabelled("queries")
    .queries.map(({ text }) => text)
    .filter((_, index) => index % 3 === 0);
  for (const prompt of prompts) await sandbox.sendPrompt(prompt);
  assert.deepEqual(
    sandbox.server.received.map((request) => request.arguments.query),
    prompts.map(getQuery).filter(Boolean),
  );
});

test("all of the user's allowed words are sent when they fit, from every line", () => {
  assert.equal(
    getQuery("Weights are in pounds.\n\nDoes that make sense?\n- write   the importer"),
    "Weights are in pounds. Does that make sense? write the importer",
  );
});

test("a long prompt keeps the words that name its subject, wherever they stand, once each and in order", () => {
  const filler =
    `We talked about it again yesterday and nobody could really agree on anything, so I said I would think it over.
    Honestly it seems more confusing than it should be, although perhaps that is simply because everyone was tired.
    Please look carefully, explain whatever you find, suggest another approach, and stop before changing things further.`.replace(
      /\s+/g,
      " ",
    );
  const { query, dropped } = evaluatePrompt(
    `${filler} The tachograph import in SHIP-482 drops rest periods. ${filler} The tachograph again.`,
  );
  assert.match(query, /tachograph import SHIP-482 drops .*periods/);
  assert.deepEqual(
    [query.length <= 300, query.match(/tachograph/g).length, /\b(?:the|and|it)\b/i.test(query)],
    [true, 1, false],
  );
  assert.ok(dropped.every(({ ruleId }) => ruleId === "length-limit"));
});

test("a long prompt without spaces keeps whole clauses, so that no word is split", () => {
  const filler = Array.from({ length: 30 }, (_, index) => `然后我们再看一下第${index}个问题吧，`).join("");
  assert.match(getQuery(`${filler}用户下单的时候要检查库存，${filler}`), /用户下单的时候要检查库存/);
});

test("of a URL, only a ticket key or the number of an issue or a pull request is sent", () => {
  for (const [url, expected] of [
    ["https://linear.app/kestrel/issue/SHIP-482/late-labels", "SHIP-482"],
    ["https://kestrel.atlassian.net/browse/OPS-7?token=abc", "OPS-7"],
    ["https://kestrel.atlassian.net/jira/boards/3?selectedIssue=OPS-7", "OPS-7"],
    ["(https://github.com/kestrel/shop/pull/917/files#r12)", "#917"],
    ["[it](https://gitlab.example.com/shop/-/merge_requests/41)", "#41"],
    ["github.com/kestrel/shop/issues/12", "#12"],
    ["https://example.com/invite/ABCD-1234", ""],
    ["https://example.com/issues/4111111111111111", ""],
  ]) {
    assert.equal(getQuery(`billing ${url}`), `billing ${expected}`.trim(), url);
  }
});

test("of output, only error names are sent, and only with the user's own words", () => {
  const output = "Error: read ECONNRESET for customer Ines Varga\n    at TLSWrap.onStreamRead (node:net:217:20)";
  for (const text of [
    output,
    `\`\`\`\n${output}\n\`\`\``,
    `<pasted_content id="a">\n${output}\n</pasted_content id="a">`,
  ]) {
    assert.equal(getQuery(`why is this failing?\n${text}`), "why is this failing? ECONNRESET");
    assert.equal(evaluatePrompt(text).skipReason, "output_only");
    assert.equal(getQuery(`who owns billing? <private>\n${text}\n</private>`), "who owns billing?");
  }
  assert.equal(getQuery("billing\n```\n<private> ECONNRESET </private>\n```"), "billing");
  assert.equal(getQuery('billing <pasted_content id="a"><private> ECONNRESET </pasted_content id="a">'), "billing");
  assert.equal(getQuery("billing <system-reminder>ECONNRESET</system-reminder> again"), "billing again");
});

test("error names do not displace the user's words", () => {
  const names = [..."ABCDEFG"].map((letter) => `${letter}aaConnectionPoolAcquisitionRetryBudgetException`);
  const query = getQuery(
    `${"the tachograph import drops rest periods. ".repeat(20)}\n\`\`\`\n${names.join("\n")}\n\`\`\``,
  );
  assert.equal(query, `tachograph import drops rest periods. ${names[0]} ${names[1]}`);
});

test("buildQuery() gives the reason for a skip", () => {
  for (const [prompt, expected] of [
    ["<system-reminder>Who owns billing?</system-reminder>", "host_message"],
    ["/review the billing worker", "command"],
    ["```\nconnection refused\n```\nfix this", "output_only"],
    ["Translate into French: Jonas leaves on Friday.", "supplied_text"],
    ["<private>Who owns billing?</private>", "no_topic"],
    ["try 4f9a0c2e7b1d", "no_topic"],
  ]) {
    assert.equal(evaluatePrompt(prompt).skipReason, expected, prompt);
  }
});

test("buildQuery() names the rule that dropped each part", () => {
  const prompt =
    "mail kim@example.com about https://github.com/a/b/pull/7, the password is velvet otter <private>Globex</private>\n$ ls";
  assert.deepEqual(evaluatePrompt(prompt).dropped, [
    { text: "$ ls", ruleId: "prefixed-line" },
    { text: "<private>Globex</private>", ruleId: "private-span" },
    { text: "kim@example.com", ruleId: "allowlist" },
    { text: "https://github.com/a/b/pull/7", ruleId: "url" },
    { text: "velvet otter", ruleId: "password" },
  ]);
});

const isRedacted = ([text, reversed]) => !sendsSecret({ text, reversed });
const isKept = ([text, word]) => getQuery(text).includes(word);
const listWords = (items) => items.flatMap(({ text, keep }) => keep.map((word) => [text, word]));
const multilingual = readLabelled("redaction_multilingual");
const MEASURES = [
  ["multilingual", "secrets are redacted", 99, multilingual.secrets, isRedacted],
  ["multilingual", "personal data is redacted", 100, multilingual.personal, isRedacted],
  [
    "multilingual",
    "identifiers are kept",
    90,
    multilingual.identifiers.flatMap(([text, ...words]) => words.map((word) => [text, word])),
    isKept,
  ],
  ["multilingual", "prompts without a topic are skipped", 90, multilingual.withoutTopic, (prompt) => !getQuery(prompt)],
  ["multilingual", "prompts with a topic are searched", 97, multilingual.withTopic, getQuery],
  ...["a", "b"].flatMap((name) => {
    const { secrets, personal, authentication, other, noTopic } = readLabelled(`redaction_${name}`);
    return [
      [name, "secrets are redacted", 99, secrets, isRedacted],
      [name, "personal data is redacted", 95, personal, isRedacted],
      [name, "useful words about authentication are kept", 85, listWords(authentication), isKept],
      [name, "other useful words are kept", 95, listWords(other), isKept],
      [name, "prompts without a topic are skipped", 90, noTopic, (prompt) => !getQuery(prompt)],
    ];
  }),
];

for (const [name, measure, minPercentage, items, isCorrect] of MEASURES) {
  test(`in redaction_${name}.json, at least ${minPercentage}% of ${measure}`, (t) => {
    const correctCount = items.filter((item) => isCorrect(item)).length;
    t.diagnostic(`${correctCount} of ${items.length}`);
    assert.ok(100 * correctCount >= minPercentage * items.length, `${correctCount} of ${items.length}`);
  });
}
