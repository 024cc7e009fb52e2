import { isObject } from "../../hooks/lib/files.ts";

/** A value that must not be recorded or printed. It is replaced with `${name}`. */
export interface Redaction {
  name: string;
  value: string;
  /**
   * `secret`: replaced everywhere, also when encoded. `path`: replaced everywhere, as a whole path.
   * `location`: a URL or host name with no credential, replaced except in the names and values that calls must use.
   */
  kind: "secret" | "path" | "location";
}

export interface Redactor {
  redactText(text: string): string;
  /** Redacts the strings and the property names of a JSON value. */
  redactJson<Value>(value: Value): Value;
}

/** A shorter value would match ordinary text. */
export const MIN_SECRET_LENGTH = 8;
const MAX_WORD_LENGTH = 20;
const CREDENTIAL_FIELD = /(?:auth|authorization|cookie|key|password|secret|token)$/i;
const INTERFACE_KEYS = ["name", "enum", "const", "required"];

export function createRedactor(redactions: Redaction[]): Redactor {
  const redactText = createReplacer(redactions);
  const redactInterface = createReplacer(redactions.filter(({ kind }) => kind !== "location"));
  const redactValue = (value: unknown, parentKey: string): unknown => {
    if (typeof value === "string") return (INTERFACE_KEYS.includes(parentKey) ? redactInterface : redactText)(value);
    if (Array.isArray(value)) return value.map((item) => redactValue(item, parentKey));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [redactInterface(key), redactValue(item, key)]),
    );
  };
  return { redactText, redactJson: (value) => redactValue(value, "") as typeof value };
}

/** Returns the redactions for the credentials in a request's query string and headers. "Bearer" is not part of one. */
export function listRequestRedactions({
  url,
  headers,
}: {
  url: unknown;
  headers: Record<string, string>;
}): Redaction[] {
  const fields = [...Object.entries(headers), ...(URL.parse(String(url))?.searchParams ?? [])];
  return fields.flatMap(([name, text]) => {
    const value = text.replace(/^[A-Za-z]+ +/, "");
    const isCredential = CREDENTIAL_FIELD.test(name) || hasRandomSegment(value);
    return isCredential && value.length >= MIN_SECRET_LENGTH ? { name, value, kind: "secret" } : [];
  });
}

/** Whether a value looks generated: a segment alternates often between cases and digits, or is longer than any word. */
export function hasRandomSegment(value: string): boolean {
  return value.split(/[^A-Za-z\d]+/).some((segment) => {
    const runs = segment.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
    const alternatesOften =
      segment.length >= MIN_SECRET_LENGTH && runs.length >= 4 && segment.length / runs.length < 3.5;
    return alternatesOften || runs.some((run) => run.length > MAX_WORD_LENGTH);
  });
}

/** Replaces in one pass, longest value first, so that a value inside another cannot leave the rest of it exposed. */
function createReplacer(redactions: Redaction[]): (text: string) => string {
  const sorted = redactions.toSorted((a, b) => b.value.length - a.value.length);
  if (sorted.length === 0) return (text) => text;
  const pattern = new RegExp(sorted.map((redaction) => `(${createPattern(redaction)})`).join("|"), "g");
  return (text) =>
    text.replace(pattern, (_, ...groups) => `\${${sorted[groups.findIndex((group) => group !== undefined)]?.name}}`);
}

function createPattern({ value, kind }: Redaction): string {
  if (kind !== "secret") return String.raw`${RegExp.escape(value)}(?![\w-])`;
  const base64 = Buffer.from(value).toString("base64").replace(/=+$/, "");
  return `${[...value].map(createCharacterPattern).join("")}|${RegExp.escape(base64)}=*`;
}

/** Matches a character as it is, escaped with a backslash, or percent-encoded once or twice. */
function createCharacterPattern(character: string): string {
  if (/[A-Za-z\d]/.test(character)) return character;
  const percentEncoded = Buffer.from(character).toString("hex").replace(/../g, "%(?:25)?$&");
  return String.raw`(?:(?i:${percentEncoded})|\\?${RegExp.escape(character)}${character === " " ? "|\\+" : ""})`;
}
