import type { Excerpt, Source } from "../source.ts";
import { extractFromCode, extractFromSpan } from "./identifiers.ts";
import { type Block, parseBlocks } from "./markdown_blocks.ts";
import { parseInlines } from "./markdown_inlines.ts";
import { extractFromFrontMatter, extractFromSettings } from "./matchers.ts";
import type { Mention } from "./mention.ts";
import { extractQualifiedNames } from "./qualified_names.ts";
import { extractFromHook, extractFromScript } from "./script.ts";

export interface Extraction {
  mentions: Mention[];
  links: Excerpt[];
  blocks: Block[];
}

const NON_MARKDOWN_EXTRACTORS = { hook: extractFromHook, script: extractFromScript, settings: extractFromSettings };
/** The languages of fences that hold prose, such as a template or a prompt for another agent. */
const PROSE_LANGUAGE = /^(?:md|mdx|markdown|text|txt|plaintext|)$/;

/** Finds the marked-up names and the links in a file. It does not read the registry, so it finds unlisted names too. */
export function extractMentions(source: Source): Extraction {
  const { text, kind } = source;
  if (kind !== "skill" && kind !== "doc")
    return { mentions: NON_MARKDOWN_EXTRACTORS[kind](text), links: [], blocks: [] };

  const blocks = parseBlocks(text);
  const spans: Mention[] = [];
  const calls: Mention[] = [];
  const links: Excerpt[] = [];
  for (const block of blocks) {
    const isCode = block.kind === "code";
    if (isCode) for (const call of extractFromCode(block)) calls.push(call);
    if (isCode && !PROSE_LANGUAGE.test(block.language ?? "")) continue;
    const inlines = parseInlines(block);
    for (const span of inlines.spans) {
      for (const mention of extractFromSpan(span)) {
        mention.isInSpan = true;
        // A fence quotes another text, whose identifiers the author does not define.
        if (isCode) mention.syntax = "code";
        spans.push(mention);
      }
    }
    if (!isCode) for (const link of inlines.links) links.push(link);
  }

  // A slash command such as /mcp__notes__summarize runs one of the server's prompts, not a tool.
  const qualifiedNames = extractQualifiedNames({ text, offset: 0 }).filter(
    ({ prefix: { offset = 0 } = {} }) => !/^[\s`"(]?\/$/.test(text.slice(Math.max(0, offset - 2), offset)),
  );

  // Several extractors may find the same name. The earliest in this list has the most information about it.
  const mentions: Mention[] = [];
  const isClaimed = new Uint8Array(text.length + 1);
  for (const candidates of [extractFromFrontMatter(source), qualifiedNames, calls, spans]) {
    for (const mention of candidates.filter(({ offset }) => !isClaimed[offset])) {
      isClaimed[mention.offset] = 1;
      mentions.push(mention);
    }
  }
  return { mentions, links, blocks };
}
