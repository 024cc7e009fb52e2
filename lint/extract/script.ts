import { extractFromSpan } from "./identifiers.ts";
import { parseInlines } from "./markdown_inlines.ts";
import type { Mention } from "./mention.ts";
import { createValueParser } from "./parse_value.ts";
import { extractQualifiedNames } from "./qualified_names.ts";

/** Matches comments and regular expressions, which are skipped, and captures string literals. */
const JAVASCRIPT_TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(?<=(?:[=(,:[!&|?{};>]|return)\s{0,40})\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[])+\/|(?<!\\)("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[\s\S]|\$\{(?:[^{}]|\{[^{}]*\})*\}|[^`\\])*`)/g;
const COMMENT_LINE = /^[ \t]*(?:#|\/\/|\/\*|\* ).*/gm;
const EQUALITY_OPERATOR = /(?:[=!]=|\s=|-eq)\s*["']$/;

/** Finds the tools that JavaScript names: in emitted text, in `callTool("name", { … })`, and in `…TOOL` constants. */
export function extractFromHook(script: string): Mention[] {
  const parseValueAt = createValueParser({ text: script, offset: 0 });
  return [...script.matchAll(JAVASCRIPT_TOKEN)].flatMap(({ 1: literal, index }) => {
    if (!literal) return [];
    const text = literal.slice(1, -1);
    const offset = index + 1;
    // Backticks are escaped in a template literal. Replacing the backslash with a space preserves the offsets.
    const emitted = literal.startsWith("`") ? text.replace(/\\`|`/g, (mark) => (mark === "`" ? " " : " `")) : text;
    const mentions = [
      ...parseInlines({ text: emitted, offset }).spans.flatMap(extractFromSpan),
      ...extractQualifiedNames({ text, offset }),
    ];
    const before = script.slice(Math.max(0, index - 80), index);
    if (/\bcallTool(?:<.*>)?\((?:[\s\w.]+,)?\s*$/.test(before)) {
      mentions.push({ name: text, offset, syntax: "tool", call: parseValueAt(index + literal.length + 1) });
    }
    if (/\b[A-Z_]*TOOL = $/.test(before)) mentions.push({ name: text, offset, syntax: "tool" });
    return mentions;
  });
}

/** Finds the qualified names in a script of any language, except on comment lines. */
export function extractFromScript(script: string, offset = 0): Mention[] {
  const text = script.replace(COMMENT_LINE, (line) => " ".repeat(line.length));
  return extractQualifiedNames({ text, offset }).map((mention) => {
    const start = (mention.prefix?.offset ?? 0) - offset;
    const mayBePartial = !EQUALITY_OPERATOR.test(text.slice(Math.max(0, start - 10), start));
    // A parenthesis after the name opens a regular expression's group here, not an argument list.
    return { ...mention, call: undefined, mayBePartial };
  });
}
