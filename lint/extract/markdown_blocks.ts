import type { Excerpt } from "../source.ts";
import { findMatches } from "./find_matches.ts";

/** A run of inline text (a paragraph, a heading or a table cell), or a block of code. */
export interface Block extends Excerpt {
  kind: "inline" | "code";
  /** The fence's language tag, in lower case. */
  language?: string;
}

const LINE = /(?!$)([^\r\n]*)(?:\r\n|\r|\n|$)/g;
const QUOTE = /^ {0,3}> ?/;
const LIST_ITEM = /^ {0,3}(?:[-+*]|\d{1,9}[.)])(?: {1,4}(?! )| |$)/;
const CONTAINER_START = /^ {0,3}[-+*>\d]/;
const FENCE = /^ {0,3}(?:`{3,}(?!.*`)|~{3,})/;
const COMMENT = /^ {0,3}<!--/;
const HEADING = /^ {0,3}#{1,6}(?: |$)/;
const THEMATIC_BREAK = /^ {0,3}(?:([-*_])(?: *\1){2,}|=+) *$/;
const TABLE_DELIMITER = /^(?=.*\|)[\s>|:]*-[\s|:-]*$/;
const CELL = /(?:\\.|[^|])+/g;

/**
 * Splits Markdown into blocks as CommonMark does, with GitHub's tables. Quote and list markers become spaces, so
 * that offsets stay valid. HTML other than comments is read as text, since an agent reads it too.
 */
export function parseBlocks(markdown: string): Block[] {
  const lines = findMatches(markdown, LINE);
  const blocks: Block[] = [];
  /** What a line must start with to stay inside each open quote or list item. */
  let containers: RegExp[] = [];
  let openBlock: Block | undefined;
  /** Inside a fence or a comment, the pattern of the line that closes it. */
  let closingPattern: RegExp | undefined;
  let isInTable = false;

  for (let lineIndex = 0; lineIndex < lines.length; lineIndex++) {
    const { 0: rawLine, 1: line = "", index } = lines[lineIndex] as RegExpExecArray;
    const continued = continueContainers(expandTabs(line), containers);
    const isContained = continued.count === containers.length;
    const isRaw = isContained && closingPattern !== undefined;
    const { rest, opened } = isRaw ? { ...continued, opened: [] } : openContainers(continued.rest);
    const start = Math.max(0, line.length - rest.trimStart().length);
    const text = rest === line ? rawLine : " ".repeat(start) + rawLine.slice(start);

    if (isRaw) {
      if (closingPattern?.test(rest)) [closingPattern, openBlock] = [undefined, undefined];
      else if (openBlock) openBlock.text += text;
      continue;
    }
    const fence = FENCE.exec(rest)?.[0].trim();
    const interrupts =
      opened.length > 0 ||
      fence ||
      !rest.trim() ||
      COMMENT.test(rest) ||
      HEADING.test(rest) ||
      THEMATIC_BREAK.test(rest);
    const startsTable = rest.includes("|") && TABLE_DELIMITER.test(lines[lineIndex + 1]?.[1] ?? "");
    // Lazy continuation: a paragraph continues on a line that omits its quote markers.
    if (
      openBlock &&
      !interrupts &&
      !startsTable &&
      (openBlock.kind === "inline" || (isContained && rest.startsWith("    ")))
    ) {
      openBlock.text += text;
      continue;
    }

    containers = containers.slice(0, continued.count).concat(opened);
    isInTable = startsTable || (isInTable && isContained && !interrupts);
    openBlock = closingPattern = undefined;
    if (fence) {
      closingPattern = new RegExp(`^ {0,3}${fence[0]}{${fence.length},}\\s*$`);
      const language = /[\w+-]+/.exec(rest)?.[0].toLowerCase();
      openBlock = { kind: "code", language, text: "", offset: index + rawLine.length };
    } else if (COMMENT.test(rest)) {
      closingPattern = rest.includes("-->") ? undefined : /-->/;
    } else if (isInTable || HEADING.test(rest)) {
      const cells = findMatches(line.slice(start), isInTable ? CELL : /.+/g);
      for (const cell of cells) blocks.push({ kind: "inline", text: cell[0], offset: index + start + cell.index });
    } else if (rest.trim() && !THEMATIC_BREAK.test(rest)) {
      openBlock = { kind: rest.startsWith("    ") ? "code" : "inline", text, offset: index };
    }
    if (openBlock) blocks.push(openBlock);
  }
  return blocks;
}

function continueContainers(line: string, containers: RegExp[]): { rest: string; count: number } {
  let rest = line;
  let count = 0;
  for (const container of containers) {
    if (!container.test(rest)) break;
    rest = rest.replace(container, "");
    count++;
  }
  return { rest, count };
}

function openContainers(line: string): { rest: string; opened: RegExp[] } {
  const opened: RegExp[] = [];
  let rest = line;
  while (opened.length < 20 && CONTAINER_START.test(rest) && !THEMATIC_BREAK.test(rest)) {
    const [quote, item] = [QUOTE.exec(rest)?.[0], LIST_ITEM.exec(rest)?.[0]];
    const marker = quote ?? item;
    if (!marker) break;
    opened.push(quote ? QUOTE : new RegExp(`^(?: {${marker.length}}| *$)`));
    rest = rest.slice(marker.length);
  }
  return { rest, opened };
}

/** Expands the tabs among a line's leading markers to the next multiple of four columns. */
function expandTabs(line: string): string {
  if (!line.includes("\t")) return line;
  const markers = /^(?:(?:[ >]|[-+*](?=\s)|\d+[.)])*\t)+/.exec(line)?.[0] ?? "";
  const expanded = markers
    .split("\t")
    .slice(0, -1)
    .map((part) => part.padEnd(part.length + 4 - (part.length % 4)));
  return expanded.join("") + line.slice(markers.length);
}
