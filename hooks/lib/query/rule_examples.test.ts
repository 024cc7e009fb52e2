import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom } from "../../../fixtures/support/random.ts";
import { createSyntheticSecrets } from "../../../fixtures/support/synthetic_secrets.ts";
import {
  ALLOWLIST_RULES,
  CLASS_SUFFIXES,
  CODE_WORDS,
  FILE_EXTENSIONS,
  FUNCTION_PREFIXES,
  getTokenType,
  HOST_SUFFIXES,
  METHOD_NAMES,
  NUMBERED_NAMES,
} from "./allowlist.ts";
import {
  COMMON_STEMS,
  COMMON_WORDS,
  COMPOUND_NOUNS,
  CREDENTIAL_STATES,
  CREDENTIAL_TERMS,
  DEFAULT_PASSWORDS,
  isCommonWord,
  PRODUCT_NAMES,
} from "./common_words.ts";
import { ERROR_RULES, FAILURE_WORDS, findErrorNames, SYSTEM_ERRORS } from "./error_names.ts";
import { listKeywords, normalizeLetters, normalizeWord } from "./keywords.ts";
import { LINE_RULES } from "./lines.ts";
import { REDACTION_RULES, redactTokens } from "./redaction_rules.ts";
import {
  ALLOWLIST_EXAMPLES,
  ERROR_EXAMPLES,
  LINE_EXAMPLES,
  REDACTION_EXAMPLES,
  SECRET_EXAMPLES,
  SUPPLIED_TEXT_EXAMPLES,
} from "./rule_examples.ts";
import { containsSecret, SECRET_RULES } from "./secret_rules.ts";
import { STOP_WORDS } from "./stop_words.ts";
import { findSuppliedTextRule, SUPPLIED_TEXT_RULES } from "./supplied_text.ts";
import { tokenize } from "./tokenizer.ts";

const tokenizeText = (text) => tokenize(text.split("\n").map((line) => ({ text: line })));

/** Whether `rule` alone redacts an allowed token, and each word of `values`. */
function isRedacted(rule, text, values) {
  const tokens = tokenizeText(text);
  redactTokens(tokens, normalizeLetters(text), [rule]);
  const redactedWords = tokens.filter(({ type, ruleId }) => type && ruleId).map((token) => token.text);
  const expectedWords = values.flatMap((value) => value.split(" "));
  return redactedWords.length > 0 && expectedWords.every((word) => redactedWords.includes(word));
}

const TABLES = [
  {
    name: "allowlist",
    rules: ALLOWLIST_RULES,
    examples: ALLOWLIST_EXAMPLES,
    matches: (rule, text) => getTokenType(text) === rule.id,
  },
  { name: "line", rules: LINE_RULES, examples: LINE_EXAMPLES, matches: (rule, text) => rule.pattern.test(text) },
  { name: "redaction", rules: REDACTION_RULES, examples: REDACTION_EXAMPLES, matches: isRedacted },
  {
    name: "error",
    rules: ERROR_RULES,
    examples: ERROR_EXAMPLES,
    matches: (rule, text) => findErrorNames(text, [rule]).length > 0,
  },
  {
    name: "supplied-text",
    rules: SUPPLIED_TEXT_RULES,
    examples: SUPPLIED_TEXT_EXAMPLES,
    matches: (rule, text) => findSuppliedTextRule(tokenizeText(text), normalizeLetters(text), [rule]) === rule.id,
  },
  {
    name: "secret",
    rules: SECRET_RULES,
    examples: SECRET_EXAMPLES,
    matches: (rule, text) => containsSecret(text, [rule]),
  },
];

function getKeywords(rule) {
  const trigger = rule.trigger ?? rule.name;
  return trigger === undefined || trigger instanceof RegExp ? [] : listKeywords(trigger);
}

/** A street's suffix counts where it is capitalized as its name is. */
function formatKeyword({ id }, keyword) {
  const text = keyword.replaceAll("*", "");
  return id === "street-suffix" ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

test("every rule has a unique id, a matching example and a non-matching one, and its keywords have one too", () => {
  for (const { name, rules, examples } of TABLES) {
    assert.deepEqual(rules.map(({ id }) => id).sort(), Object.keys(examples).sort(), name);
    for (const rule of rules) {
      const { matching, nonMatching } = examples[rule.id];
      assert.ok(matching.length > 0 && nonMatching.length > 0, rule.id);
      assert.equal(
        matching.some((example) => example.includes("{keyword}")),
        getKeywords(rule).length > 0,
        rule.id,
      );
    }
  }
});

for (const { name, rules, examples, matches } of TABLES) {
  test(`each ${name} rule classifies its examples, with each of its keywords`, () => {
    const random = createRandom(1);
    const failures = rules.flatMap((rule) => {
      const expand = (example) =>
        example.includes("{keyword}")
          ? getKeywords(rule).map((keyword) => example.replace("{keyword}", formatKeyword(rule, keyword)))
          : [example];
      const isMatch = (example) => {
        const { text, secrets } = createSyntheticSecrets(example, random);
        return matches(rule, text, secrets);
      };
      const { matching, nonMatching } = examples[rule.id];
      return [
        ...matching.flatMap(expand).filter((example) => !isMatch(example)),
        ...nonMatching.flatMap(expand).filter(isMatch),
      ].map((example) => `${rule.id}: ${example}`);
    });
    assert.deepEqual(failures, []);
  });
}

test("each keyword of the allowlist gives a token its type", () => {
  for (const [keywords, createToken, type] of [
    [FILE_EXTENSIONS, (extension) => `refund_queue.${extension}`, "file"],
    [NUMBERED_NAMES, (name) => `${name.toUpperCase()}12`, "standard"],
    [FUNCTION_PREFIXES, (prefix) => `${prefix}Lantern`, "code"],
    [CLASS_SUFFIXES, (suffix) => `lantern_${suffix}`, "code"],
    [CODE_WORDS, (word) => `${word}.items`, "name"],
    [METHOD_NAMES, (name) => `lantern.${name}`, "name"],
    [HOST_SUFFIXES, (suffix) => `billingApi.${suffix}`, undefined],
  ]) {
    assert.deepEqual(
      [...keywords].filter((keyword) => getTokenType(createToken(keyword)) !== type),
      [],
    );
  }
});

test("each keyword of the error rules is found in output", () => {
  const names = [...SYSTEM_ERRORS, ...[...FAILURE_WORDS].map((word) => `QUEUE_${word.toUpperCase()}`)];
  assert.deepEqual(
    names.filter((name) => findErrorNames(`got ${name} twice`)[0] !== name),
    [],
  );
});

test("the word lists are written as words are looked up, and no default password is missing from the common words", () => {
  const lists = [
    ...Object.values(STOP_WORDS).flatMap(Object.values),
    ...[COMMON_WORDS, COMMON_STEMS].flatMap(Object.values),
    ...[PRODUCT_NAMES, COMPOUND_NOUNS, CREDENTIAL_STATES, CREDENTIAL_TERMS, DEFAULT_PASSWORDS],
  ];
  assert.deepEqual(
    lists
      .join(" ")
      .split(/\s+/)
      .filter((word) => normalizeWord(word) !== word),
    [],
  );
  assert.deepEqual(
    DEFAULT_PASSWORDS.split(/\s+/).filter((word) => !isCommonWord(word)),
    [],
  );
});

test("the common words leave out the words that passwords are made of", () => {
  const words = `dragonfly monkey sunshine princess football shadow welcome hunter summer flower ranger tigger purple
    butterfly tumbleweed freedom michael chocolate pumpkin tulip walrus lantern falcon cobalt`;
  assert.deepEqual(words.split(/\s+/).filter(isCommonWord), []);
});
