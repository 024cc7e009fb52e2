import type { Excerpt } from "../source.ts";
import { findMatches } from "./find_matches.ts";

const LINK_TARGET = /(?:\]\(\s*|^ *\[(?!\^)[^\]\r\n]+\]:[ \t]*)(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))/dgm;

/** Finds the code spans and link targets in a run of inline Markdown. An unmatched backtick is plain text. */
export function parseInlines({ text, offset }: Excerpt): { spans: Excerpt[]; links: Excerpt[] } {
  const runs = findMatches(text, /`+/g);
  const spans: Excerpt[] = [];
  /** Run lengths with no later closing run. Caching them keeps unmatched backticks from taking quadratic time. */
  const unmatchedLengths = new Set<number>();
  let prose = "";

  for (let runIndex = 0; runIndex < runs.length; runIndex++) {
    const { 0: backticks, index } = runs[runIndex] as RegExpExecArray;
    // A backslash escapes the first backtick of an opening run, but means nothing inside a span.
    const isEscaped =
      text[index - 1] === "\\" && /(?<!\\)(?:\\\\)*\\$/.test(text.slice(Math.max(prose.length, index - 16), index));
    const length = backticks.length - Number(isEscaped);
    if (length === 0 || unmatchedLengths.has(length)) continue;
    let closingIndex = runIndex + 1;
    while (closingIndex < runs.length && runs[closingIndex]?.[0].length !== length) closingIndex++;
    const end = runs[closingIndex]?.index;
    if (end === undefined) {
      unmatchedLengths.add(length);
      continue;
    }
    const start = index + backticks.length;
    const code = text.slice(start, end);
    spans.push({ text: code.trim(), offset: offset + start + code.length - code.trimStart().length });
    prose += text.slice(prose.length, index) + " ".repeat(end + length - index);
    runIndex = closingIndex;
  }

  if (!/\][(:]/.test(text)) return { spans, links: [] };
  const links = findMatches(prose + text.slice(prose.length), LINK_TARGET).map((match) => ({
    text: match[1] ?? match[2] ?? "",
    offset: offset + ((match.indices?.[1] ?? match.indices?.[2])?.[0] ?? 0),
  }));
  return { spans, links };
}
