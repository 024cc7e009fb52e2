import type { Excerpt } from "../source.ts";

/** A parsed argument. Anything but a literal, such as a variable or an ellipsis, has the type "unknown". */
export type Value = { offset: number } & (
  | { type: "string" | "number" | "boolean" | "null"; literal: unknown }
  | { type: "array"; items: Value[] }
  /** It is partial if it may hold any number of further fields, as with "…", a spread or a placeholder. */
  | { type: "object"; fields: Field[]; isPartial: boolean; positionalCount?: number }
  | { type: "unknown"; word?: string }
);

export interface Field {
  name: string;
  offset: number;
  value: Value;
  /** Written with no value, as in `search(query)`, so it may be a variable. */
  isBare: boolean;
  /** A bare name among several in braces, as in `{ query, limit }`, which is a property's name and not positional. */
  isShorthand?: boolean;
}

const STRING = /(?<!\\)(?:"""[\s\S]*?"""|"(?:[^"\\]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)/;
/** Comments are matched but not captured. An ellipsis in one still marks omitted arguments. */
const TOKEN = new RegExp(
  String.raw`//.*|#\s.*|/\*[^]*?(?:\*/|$)|(${STRING.source}|<[^<>\n]*>|[\w$][\w$.-]*(?:\?(?=[:,)]))?|-\d[\d.]*|\S)`,
  "g",
);
const ARGUMENT_NAME = /^(?:["'].|[A-Za-z_])/;
const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}" }));
const CONSTANTS: Record<string, boolean | null> = {
  true: true,
  True: true,
  false: false,
  False: false,
  null: null,
  None: null,
};
const ELLIPSIS = /…|\.\.\./;
const MAX_LENGTH = 20_000;
const MAX_DEPTH = 30;
/** Nested or unclosed calls overlap. This bounds how often one excerpt is scanned, which keeps the time linear. */
const MAX_SCANS = 8;

/**
 * Returns a function that parses the value at an index of `excerpt`, in JSON, JavaScript or Python notation. A call's
 * parentheses parse as an object of its named arguments. Examples are often informal, so invalid syntax is skipped.
 * An object that comes first in the parentheses holds named arguments, except in Python, where it is a positional one.
 */
export function createValueParser({ text, offset }: Excerpt, { isPython = false } = {}): (index: number) => Value {
  let remainingLength = MAX_SCANS * text.length;
  return (index) => {
    if (remainingLength <= 0) return { type: "unknown", offset: offset + index };
    const { value, scannedLength } = parseValue(
      {
        text: text.slice(index, index + MAX_LENGTH),
        offset: offset + index,
      },
      isPython,
    );
    remainingLength -= scannedLength;
    return value;
  };
}

function parseValue({ text, offset }: Excerpt, isPython: boolean): { value: Value; scannedLength: number } {
  let scannedLength = 0;
  const lookahead: Excerpt[] = [];
  let ellipsisCount = 0;
  const peekToken = (distance = 0): Excerpt | undefined => {
    while (lookahead.length <= distance) {
      TOKEN.lastIndex = scannedLength;
      const match = TOKEN.exec(text);
      scannedLength = match ? TOKEN.lastIndex : text.length;
      if (!match) return;
      if (match[1]) lookahead.push({ text: match[1], offset: offset + match.index });
      else if (ELLIPSIS.test(match[0])) ellipsisCount++;
    }
    return lookahead[distance];
  };
  const takeToken = (): Excerpt | undefined => peekToken() && lookahead.shift();
  const isAtValueEnd = (): boolean => /^[,)\]}]?$/.test(peekToken()?.text ?? "");

  const readValue = (depth: number): Value => {
    const token = takeToken() ?? { text: "", offset };
    const closer = CLOSERS.get(token.text);
    return closer && depth < MAX_DEPTH ? readBrackets(token, closer, depth) : readScalar(token);
  };

  const readBrackets = (opener: Excerpt, closer: string, depth: number): Value => {
    const fields: Field[] = [];
    const items: Value[] = [];
    let positionalCount = 0;
    const initialEllipsisCount = ellipsisCount;
    for (let first = peekToken(); first && !/^[)\]}]$/.test(first.text); first = peekToken()) {
      const isNamed = ARGUMENT_NAME.test(first.text) && /^[:=]$/.test(peekToken(1)?.text ?? "");
      if (isNamed) lookahead.splice(0, 2);
      let value: Value = isAtValueEnd() ? { type: "unknown", offset: first.offset } : readValue(depth + 1);
      // Further tokens before the comma make it an expression, unless they start the next argument.
      while (!isAtValueEnd() && !(ARGUMENT_NAME.test(peekToken()?.text ?? "") && peekToken(1)?.text === ":")) {
        if (/^[….]$/.test(peekToken()?.text ?? "") && peekToken(1)?.text.match(/^[.)}]/)) ellipsisCount++;
        value = { type: "unknown", offset: readValue(depth + 1).offset };
      }
      const name = first.text.replace(/^["']|["'?]$/g, "");
      // A bare name, as in search(query, limit) or { query }, names an argument too.
      const isBareName =
        closer !== "]" &&
        value.offset === first.offset &&
        /^[a-z_]\w*\??$/.test(first.text) &&
        value.type === "unknown";
      if (isNamed || isBareName)
        fields.push({ name, offset: first.offset + first.text.indexOf(name), value, isBare: !isNamed });
      else items.push(value);
      // Only a literal or a collection is known to be one argument. "…", `**options` and `<arguments>` may be several.
      if (closer === ")" && !isNamed && value.type !== "unknown") positionalCount++;
      if (peekToken()?.text === ",") takeToken();
    }
    const isTruncated = takeToken() === undefined || ellipsisCount > initialEllipsisCount;
    if (closer === "]") return { type: "array", items, offset: opener.offset };
    if (closer === "}" && fields.length + items.length > 1)
      for (const field of fields) field.isShorthand = field.isBare;
    const [first] = items;
    const wrapped = closer === ")" && !isPython && first?.type === "object" ? first : undefined;
    const isPartial = isTruncated || (wrapped ? wrapped.isPartial : items.length > positionalCount);
    if (wrapped) positionalCount--;
    return {
      type: "object",
      fields: [...fields, ...(wrapped?.fields ?? [])],
      isPartial,
      positionalCount,
      offset: opener.offset,
    };
  };

  const value = readValue(0);
  return { value, scannedLength };
}

function readScalar({ text, offset }: Excerpt): Value {
  if (/^(["'`]).*\1$/s.test(text)) return { type: "string", literal: text.slice(1, -1), offset };
  if (/^-?\d+(?:\.\d+)?$/.test(text)) return { type: "number", literal: Number(text), offset };
  const literal = Object.hasOwn(CONSTANTS, text) ? CONSTANTS[text] : undefined;
  if (literal === undefined) return { type: "unknown", word: text, offset };
  return { type: literal === null ? "null" : "boolean", literal, offset };
}
