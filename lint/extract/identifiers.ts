import type { Excerpt } from "../source.ts";
import { findMatches } from "./find_matches.ts";
import type { Mention, Usage } from "./mention.ts";
import { createValueParser, type Field, type Value } from "./parse_value.ts";

const NAME = String.raw`[A-Za-z_](?:[\w-]*\w)?`;
const NAMES = new RegExp(NAME, "g");
const SINGLE_NAME = new RegExp(`^${NAME}$`);
const CALL = new RegExp(String.raw`(?<![\w$-]|(?<!\bmcp)\.)(${NAME})(?:(?=\()| ?(?=\{\s*["'\w]+\s*:))`, "g");
/** A line that has a name and then key=value pairs, as in `search_notes query="a b" limit=3`. */
const COMMAND_STYLE_CALL =
  /(?<=(?:^|\n)[ \t]{0,40})([a-z]\w*_\w+)((?: +\w+=(?:"[^"\n]*"|'[^'\n]*'|[^\s"'[{(<]+(?!\S)))+)/g;
const COMMAND_STYLE_START = /^\w+ +\w+=/;
const COMMAND_STYLE_PAIR = /(\w+)=(?:"[^"]*"|'[^']*'|\S+)/g;
const KEY_VALUE_PAIR = new RegExp(String.raw`^"?(${NAME})"?(?:: +|:(?=["'\d[{])| ?= ?)(?=\S)`);
/** A field of a result, as in `blocked_by.message`, `results[].score` or `workspace{id,name}`, or a list of names. */
const FIELD_PATH = new RegExp(
  String.raw`^\[?${NAME}(?:(?:\.|\[\d*\]\.?|\[?\{ ?|, ?| \\?\| )${NAME}|\[\d*\]| ?\}|\])+$`,
);
const FILE_OR_HOST =
  /\.(?:md|txt|jsonl?|ya?ml|toml|[cm]?[jt]sx?|py|sh|log|lock|png|svg|pdf|csv|html?|xml|t?gz|zip|exe|com|org|net|io|app|dev|ai)$/i;
const LEADING_WORD = /^(?!mcp__)[a-z]+_\w+(?= )/;
const ENVIRONMENT_VARIABLE = /^[A-Z][A-Z\d_]*$/;
/** Words joined by underscores or hyphens, outside a path, a file:symbol reference, a URL, a flag, a member access or a template variable. */
const JOINED_WORDS =
  /(?<![\w./\\$@#{<-]|\{\{ |\.\w{1,4}:)(?!mcp__)[a-z][a-z\d]*(?:[_-][a-z\d]+)+(?![\w/\\-]|\*(?!\*)|\.\w)/g;
/** The languages that authors write tool calls in, and whose own functions are not in snake case. */
const EXAMPLE_LANGUAGE = /^(?:|te?xt|plaintext|md|markdown|[jt]sx?|javascript|typescript|json[c5]?|ya?ml)$/;
const FUNCTION_KEYWORD = /\b(?:def|fn|fun|func|function) +$/;
const STATEMENT = /^(?:return|yield|await|else|export|default|case|throw|import|if|for|while|switch|catch|function)$/;

/** Finds the names in one code span. A path, a flag, a command or an environment variable has none. */
export function extractFromSpan(span: Excerpt): Mention[] {
  const { text, offset } = span;
  if (SINGLE_NAME.test(text)) return createIdentifier(text, offset);
  if (/^"[a-z]\w*_\w+"$/.test(text)) return createIdentifier(text.slice(1, -1), offset + 1);
  const [pair, key] = KEY_VALUE_PAIR.exec(text) ?? [];
  if (pair && key) {
    const value = createValueParser(span)(pair.length);
    return createIdentifier(key, offset + text.indexOf(key)).map((mention) => ({ ...mention, value }));
  }
  if (FIELD_PATH.test(text) && !FILE_OR_HOST.test(text)) {
    return findMatches(text, NAMES).flatMap(({ 0: name, index }) => createIdentifier(name, offset + index));
  }
  const mentions = extractFromCode(span);
  // In `search_memory query=…` the first word may be a tool, but in `pg_dump shop` it is a program.
  const [program] = LEADING_WORD.exec(text) ?? [];
  if (program && mentions.length === 0) return [{ name: program, offset, syntax: "code" }];
  // A span that starts with a call is an identifier like any other.
  const first = mentions.find((mention) => mention.offset === offset);
  if (first && !COMMAND_STYLE_START.test(text)) first.syntax = "identifier";
  return mentions;
}

function createIdentifier(name: string, offset: number): Mention[] {
  return ENVIRONMENT_VARIABLE.test(name) || name.startsWith("mcp__") ? [] : [{ name, offset, syntax: "identifier" }];
}

/** Finds the calls in a block of code: `tool(…)`, `mcp.tool(…)`, `tool {…}`, `tool key=value`, or the JSON of a `tools/call` request. */
export function extractFromCode({ text, offset, language = "" }: Excerpt & { language?: string }): Mention[] {
  const parseValueAt = createValueParser({ text, offset }, { isPython: language.startsWith("py") });
  const mentions = findMatches(text, CALL).flatMap(({ 0: match, 1: name = "", index }): Mention[] => {
    const before = text.slice(Math.max(0, index - 40), index);
    if (STATEMENT.test(name) || FUNCTION_KEYWORD.test(before)) return [];
    const end = index + match.length;
    const [, separator] = /^(?:\(\s*\{?|\{)\s*["']?\w+["']?\s*([:=])/.exec(text.slice(end, end + 200)) ?? [];
    // A call that opens a line, in snake case or with named arguments, is written as an example of a tool.
    const startsLine = /(?:^|\n)[ \t]*$/.test(before);
    const isExample = startsLine && (separator !== undefined || /^[a-z\d]+(?:_[a-z\d]+)+$/.test(name));
    const usage = classifyCall(separator, language);
    return [
      { name, offset: offset + index, syntax: isExample ? "identifier" : "code", usage, call: parseValueAt(end) },
    ];
  });
  for (const { index } of findMatches(text, /\{(?=\s*["']?(?:name|tool|arguments)["']?\s*:)/g)) {
    const request = parseValueAt(index);
    const getField = (...names: string[]): Value | undefined =>
      request.type === "object" ? request.fields.find(({ name }) => names.includes(name))?.value : undefined;
    const name = getField("name", "tool");
    // Many other objects have "name" and "parameters" keys, so those need a "tool" key and no third one.
    const isToolPair = request.type === "object" && request.fields.length === 2 && getField("tool");
    const call = getField("arguments") ?? (isToolPair && getField("params", "parameters", "args", "input"));
    if (name?.type === "string" && call && SINGLE_NAME.test(String(name.literal))) {
      mentions.push({ name: String(name.literal), offset: name.offset + 1, syntax: "tool", call });
    }
  }
  return mentions.concat(extractCommandStyleCalls({ text, offset })).filter(({ name }) => !name.startsWith("mcp__"));
}

/** This notation has no types, and may continue on the next line, so only the arguments' names are kept. */
function extractCommandStyleCalls({ text, offset }: Excerpt): Mention[] {
  if (!text.includes("=")) return [];
  return findMatches(text, COMMAND_STYLE_CALL).map(({ 1: name = "", 2: pairs = "", index }) => {
    const pairsOffset = offset + index + name.length;
    const fields = findMatches(pairs, COMMAND_STYLE_PAIR).map((pair): Field => {
      const fieldOffset = pairsOffset + pair.index;
      return {
        name: pair[1] ?? "",
        offset: fieldOffset,
        value: { type: "unknown", offset: fieldOffset },
        isBare: false,
      };
    });
    return {
      name,
      offset: offset + index,
      syntax: "code",
      call: { type: "object", fields, isPartial: true, offset: pairsOffset },
    };
  });
}

/** A call is evidence of a tool only with named arguments, and more so the less it resembles ordinary code in `language`. */
function classifyCall(separator: string | undefined, language: string): Usage | undefined {
  if (!separator) return;
  if (EXAMPLE_LANGUAGE.test(language)) return separator === ":" ? "called" : "used";
  return language.startsWith("py") ? "used" : undefined;
}

/** Finds the words that have the form of a name but no markup. */
export function extractFromText({ text, offset }: Excerpt): Mention[] {
  return findMatches(text, JOINED_WORDS).map(({ 0: name, index }) => ({
    name,
    offset: offset + index,
    syntax: "text",
  }));
}
