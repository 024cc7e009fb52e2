// Whether a memory note holds a secret. A false negative only lets the bridge propose a note, which the user reads
// before it is saved, so a short table is enough.
import { normalizeText } from "../text.ts";
import {
  API_KEY_KEYWORDS,
  CREDENTIAL_SUFFIX,
  findMatches,
  type Keywords,
  normalizeLetters,
  PASSWORD_KEYWORDS,
  SECRET_KEYWORDS,
  SHORT_PASSWORD_KEYWORDS,
} from "./keywords.ts";

export type SecretRule = { id: string } & (
  | { pattern: RegExp }
  | {
      /** Names to which a value is assigned. */
      name: Keywords | RegExp;
      /** What the value must match, unless "=" assigns it. */
      value: RegExp;
    }
);

/** After a name: up to three words, an operator or "is", and the value. */
const ASSIGNMENT =
  /["'*`]{0,3}(?: (?:for|of|to|on)(?: [\w-]{1,30}){1,3}?)? ?([:=|是为為は는]| (?:is|ist|est?|é) )[\s*]{0,9}["'`]?([^\s"'`,;]{4,200})/iy;
/** A variable, a path, a placeholder, an expression, or a word that describes the secret. */
const NON_VALUE =
  /^(?:[^!-~]|\d{1,3}[^!-~]|\$[A-Z{(]|[<{[(%*~/]|https?:|x+$|\.{3}|your|[A-Z]+(?:_[A-Z]+)+\.?$|[A-Za-z]+[.(]\D+$)|^(?:[a-z]+(?:ed|ing|ble)|kept|sent|only|never|always|await|string|true|false|null|none|optional|wrong|empty|invalid)\.?$/;
/** After "token" or "key", a short word without digits is more likely prose. */
const GENERATED_VALUE = /\d|.{16}/;

export const SECRET_RULES: SecretRule[] = [
  {
    id: "vendor-token",
    pattern:
      /\b(?:pat_(?:mcp|live)_|gh[pousr]_|github_pat_|glpat-|[sr]k[_-](?:live|test|proj|ant)[_-]|xox[a-z]-|A[KS]IA)[\w-]{10}/,
  },
  {
    id: "random-string",
    pattern: /(?<![\w+])(?=[\w+]{0,99}\d[A-Za-z]{1,9}\d)(?=[\w+]{0,99}[A-Z]{2})(?=[\w+]{0,99}[a-z])[\w+]{18}/,
  },
  {
    id: "strong-password",
    pattern: /(?<!\S)(?=[!-~]{0,40}[A-Z])(?=[!-~]{0,40}[a-z]\d|[!-~]{0,40}\d[a-z])\w{4,40}[!$%&*@]\w{0,20}[.,]?(?!\S)/,
  },
  { id: "hex-key", pattern: /(?<![\w:])(?:[\da-f]{32}|[\da-f]{48}|[\da-f]{64})\b/ },
  { id: "json-web-token", pattern: /\beyJ[\w-]{8,2000}\.[\w-]{8}/ },
  { id: "private-key", pattern: /BEGIN [A-Z ]{0,30}PRIVATE KEY/ },
  { id: "user-and-password", pattern: /:\/\/[^\s/:]{0,99}:(?![$<{*])[^\s/]{3,99}@|curl -u \w{1,99}:[^\s$<]/ },
  { id: "http-header", pattern: /\b(?:Bearer |Basic |Cookie: \w{1,40}=)(?=[A-Za-z._~+/-]{0,60}[\d=])[\w.~+/-]{12}/ },
  { id: "webhook-url", pattern: /(?:hooks\.(?:slack|zapier)\.com|discord\.com\/api\/webhooks)\/[\w/]{20}/ },
  { id: "card-number", pattern: /\b[2-6]\d{3}(?:[ -]\d{4}){3}\b/ },
  { id: "password-assignment", name: PASSWORD_KEYWORDS, value: /./ },
  { id: "short-password-assignment", name: SHORT_PASSWORD_KEYWORDS, value: /./ },
  { id: "api-key-assignment", name: API_KEY_KEYWORDS, value: GENERATED_VALUE },
  { id: "secret-assignment", name: SECRET_KEYWORDS, value: GENERATED_VALUE },
  { id: "variable-assignment", name: CREDENTIAL_SUFFIX, value: GENERATED_VALUE },
  { id: "camel-case-assignment", name: /(?<=[a-z])(?:token|secret)/g, value: GENERATED_VALUE },
];

export function containsSecret(note: string, rules = SECRET_RULES): boolean {
  const text = normalizeText(note).replaceAll("：", ":");
  const normalizedText = normalizeLetters(text);
  return rules.some((rule) =>
    "pattern" in rule
      ? rule.pattern.test(text)
      : findMatches(normalizedText, rule.name).some(({ end }) => assignsValue(text, end, rule.value)),
  );
}

function assignsValue(text: string, index: number, valuePattern: RegExp): boolean {
  ASSIGNMENT.lastIndex = index;
  const [, operator, value] = ASSIGNMENT.exec(text) ?? [];
  return value !== undefined && !NON_VALUE.test(value) && (operator === "=" || valuePattern.test(value));
}
