import type { Excerpt } from "../source.ts";
import { findMatches } from "./find_matches.ts";
import type { Mention } from "./mention.ts";
import { createValueParser } from "./parse_value.ts";

const SEGMENT = String.raw`[A-Za-z\d]+(?:(?:-+|_)[A-Za-z\d]+)*`;
/** The tool may be omitted, or end in a wildcard or a placeholder. The server may not. */
const QUALIFIED_NAME = new RegExp(
  String.raw`(?<![A-Za-z\d])(?<![A-Za-z\d]_)mcp__(${SEGMENT}(?:(?::${SEGMENT})+(?=__))?)(?:__(${SEGMENT}(?:_{2,}${SEGMENT})*)?(_(?!_)|[_-]?\.?\*(?!\*)|-[<{$])?|(?![\w*<{$-]|\.[*+]))`,
  "g",
);

/** Finds names such as mcp__server__tool, anywhere in an excerpt. */
export function extractQualifiedNames(excerpt: Excerpt): Mention[] {
  const { text, offset } = excerpt;
  const parseValueAt = createValueParser(excerpt);
  return findMatches(text, QUALIFIED_NAME).map(({ 0: match, 1: server = "", 2: name = "", 3: suffix = "", index }) => {
    const end = index + match.length;
    const isCalled = /^(?:\(| ?\{\s*["'\w]+\s*:)/.test(text.slice(end, end + 80));
    return {
      name,
      offset: offset + end - suffix.length - name.length,
      syntax: "tool",
      prefix: { text: server, offset: offset + index },
      isWildcard: suffix !== "" || name === "",
      call: isCalled ? parseValueAt(end) : undefined,
    };
  });
}
