import { type Excerpt, getLineOffset, type TextFile } from "../source.ts";
import { findMatches } from "./find_matches.ts";
import { readFrontMatter } from "./front_matter_fields.ts";
import type { Mention } from "./mention.ts";
import { extractQualifiedNames } from "./qualified_names.ts";
import { extractFromScript } from "./script.ts";

export const TOOL_LIST_KEY = /^(?:(?:dis)?allowed[-_]?)?tools$/i;
const PERMISSION_KEY = /^(?:allow|ask|deny|if|(?:dis)?allowedTools)$/;
/** Matches comments, which are skipped, and captures strings. A string before a colon is a key. */
const JSON_TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"((?:[^"\\\n]|\\.)*)"?(\s*:)?/g;
const INNERMOST_GROUP = /\((?:\?:)?([^()]*)\)(\?)?/;
/** The host interprets any other matcher as a regular expression. */
const LITERAL_MATCHER = /^[\w|, -]+$/;
const MAX_ALTERNATIVES = 500;
const MAX_EXPANDED_LENGTH = 5000;

/** Lists the string values in JSON, each with the nearest key before it. The JSON need not be valid. */
export function listJsonStrings(json: string): (Excerpt & { key: string })[] {
  let key = "";
  return findMatches(json, JSON_TOKEN).flatMap(({ 1: text, 2: colon, index }) => {
    if (text === undefined) return [];
    if (colon) key = text;
    return colon ? [] : { key, text, offset: index + 1 };
  });
}

/** Finds the tools that a hooks file or a settings file matches, calls, permits or denies. */
export function extractFromSettings(json: string): Mention[] {
  return listJsonStrings(json).flatMap(({ key, text, offset }): Mention[] => {
    if (key === "matcher") return extractFromMatcher({ text, offset });
    if (key === "tool") return [{ name: text, offset, syntax: "code" }];
    if (PERMISSION_KEY.test(key)) return extractFromToolList({ text, offset }, key);
    return /description|comment/i.test(key) ? [] : extractFromScript(text, offset);
  });
}

/** Finds the tools that front matter allows, disallows or attaches a hook to. */
export function extractFromFrontMatter(source: TextFile): Mention[] {
  const markdown = source.text;
  if (!markdown.startsWith("---") || !/(?:tools|matcher)["']?:/i.test(markdown)) return [];
  let matcherEnd = 0;
  return (readFrontMatter(markdown)?.fields ?? []).flatMap(({ path, raw, line, lastLine }) => {
    const key = path.at(-1) ?? "";
    const isToolList = path.length === 1 && TOOL_LIST_KEY.test(key);
    if (!isToolList && key !== "matcher") return [];
    const valueOffset = markdown.indexOf(":", getLineOffset(source, line)) + 1;
    if (isToolList) {
      const text = markdown.slice(valueOffset, getLineOffset(source, lastLine + 1) || undefined);
      return extractFromToolList({ text, offset: valueOffset }, key);
    }
    const text = /^["']?([^"'\n]*)/.exec(raw)?.[1] ?? "";
    // A flow map has several matchers on one line.
    const offset = markdown.indexOf(text, Math.max(valueOffset, matcherEnd));
    if (offset < 0) return [];
    matcherEnd = offset + text.length;
    return extractFromMatcher({ text, offset });
  });
}

/** Skips comments, and parentheses as in Bash(git status), which hold a pattern for the tool's input. */
function extractFromToolList({ text, offset }: Excerpt, key: string): Mention[] {
  return findMatches(text, /\([^\n]*?(?:\)|$)|\s#.*|(mcp__[\w:-]+__[\w*-]*|\w[\w*-]*)/gm).flatMap(
    ({ 1: entry, index }) => (entry ? extractFromEntry({ text: entry, offset: offset + index }, key) : []),
  );
}

function extractFromMatcher(matcher: Excerpt): Mention[] {
  const isLiteral = LITERAL_MATCHER.test(matcher.text);
  // An expanded alternative is not a substring of the matcher, so each of its parts is located separately.
  const wordOffsets = new Map<string, number>();
  for (const { 0: word, index } of findMatches(matcher.text, /[\w-]+/g)) {
    const offset = matcher.offset + index;
    const [, prefix = "", name = word] = /^(mcp__.*?__|__)(.+)/.exec(word) ?? [];
    wordOffsets.getOrInsert(word, offset);
    wordOffsets.getOrInsert(name, offset + prefix.length);
  }
  const findOffset = (part: string, fallback = part): number =>
    wordOffsets.get(part) ?? matcher.offset + Math.max(0, matcher.text.slice(0, MAX_EXPANDED_LENGTH).indexOf(fallback));

  return expandAlternatives(matcher.text).flatMap((alternative): Mention[] => {
    // A regular expression matches any name that starts with it, unless it ends in $.
    const text = alternative.trim().replace(/^\^/, "") + (isLiteral || alternative.endsWith("$") ? "" : "*");
    // After a wildcard server, the tool may belong to any server.
    const [, name] = /^mcp__[^_]*[*+]__([\w-]+)[$*]$/.exec(text) ?? [];
    if (name) return [{ name, offset: findOffset(name), syntax: "code" }];
    const offset = wordOffsets.get(/^[\w-]*/.exec(text)?.[0] || text);
    if (offset !== undefined) return extractFromEntry({ text, offset }, "matcher");
    return extractFromEntry({ text, offset: 0 }, "matcher").map(({ prefix, ...mention }) => ({
      ...mention,
      offset: findOffset(mention.name),
      prefix: prefix && { ...prefix, offset: findOffset(`mcp__${prefix.text}__`, `mcp__${prefix.text}`) },
    }));
  });
}

function extractFromEntry({ text, offset }: Excerpt, hostField: string): Mention[] {
  if (/^(?!mcp__)[a-z][\w-]*$/.test(text)) return [{ name: text, offset, syntax: "code", hostField }];
  return extractQualifiedNames({ text, offset }).map((mention) => ({ ...mention, hostField }));
}

/** Expands the groups of a regular expression, so that a(b|c)? gives ab, ac and a. */
export function expandAlternatives(pattern: string): string[] {
  const patterns = new Set([pattern]);
  const alternatives = new Set<string>();
  for (const current of patterns) {
    const group = current.length <= MAX_EXPANDED_LENGTH && INNERMOST_GROUP.exec(current);
    if (!group) for (const alternative of current.split(/[|,]/)) alternatives.add(alternative);
    else if (patterns.size < MAX_ALTERNATIVES) {
      const options = [...(group[1] ?? "").split("|"), ...(group[2] ? [""] : [])];
      for (const option of options) patterns.add(current.replace(INNERMOST_GROUP, () => option));
    }
  }
  return [...alternatives];
}
