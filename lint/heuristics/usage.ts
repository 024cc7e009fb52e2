import type { Usage } from "../extract/mention.ts";
import type { Context, Reference } from "../resolve/context.ts";

interface UsagePattern {
  id: string;
  usage: Usage;
  /** Must match at the end of the text before the name. Backticks, asterisks and quotes are removed first. */
  before: RegExp;
  /** Must match at the start of the text after the name. */
  after?: RegExp;
  /** Sentences about the name `x`. */
  examples: { matching: string[]; nonMatching: string[] };
}

/** The first pattern that matches determines the usage. */
export const USAGE_PATTERNS: UsagePattern[] = [
  {
    id: "negation",
    usage: "negated",
    before: /(?:\bno|(?:\bnot|n't|\bnever)(?: (?:use|call))?(?: an?| the)?|\b(?:old|former|retired|removed))\s+/,
    examples: {
      matching: ["There is no `x` tool", "Don't call `x`", "Never use the `x` tool", "the old `x`"],
      nonMatching: ["Do not forget `x`"],
    },
  },
  {
    id: "name-before-tool",
    usage: "named",
    before: /(?:\b(?:the|its|MCP|call|invoke|use|run|via|with|using|or|and|'s)|\b(?:the|call|use|via) \w+|[.\n])\s+/,
    after: /^\s+(?:MCP\s+)?tool\b(?![-/]|\s+(?:param|arg|input|option|field|group|categor|set|type))/i,
    examples: {
      matching: ["Open the `x` tool", "Use Jotter `x` MCP tool"],
      nonMatching: ["the `x` tool parameter", "About `x` tool naming", "Each is an `x` tool"],
    },
  },
  {
    id: "name-after-tool",
    usage: "named",
    before: /\b(?:the|MCP|call|use)\s+tool:?\s+|(?:^|\n)\W*tool:\s+|\bcall_?tool\(/,
    examples: { matching: ["Then use tool `x`", "- Tool: `x`", 'callTool("x")'], nonMatching: ["a build tool `x`"] },
  },
  {
    id: "list-before-tools",
    usage: "called",
    before: /\bthe\s+/,
    after: /^(?:, [\w-]+)*,? (?:and|or) [\w-]+ (?:MCP )?tools\b/,
    examples: { matching: ["the `x`, `y` and `z` tools"], nonMatching: ["the `x` and `y` fields"] },
  },
  {
    id: "call-verb",
    usage: "invoked",
    before: /\b(?:call|calling|invoke)s?:?\s+(?:the\s+)?/,
    examples: { matching: ["Call `x`", "It invokes `x`"], nonMatching: ["Recall `x`"] },
  },
  {
    id: "use-verb",
    usage: "used",
    before: /\b(?:use|run|try|via|using|running)s?:?\s+(?:the\s+)?/,
    examples: { matching: ["Use `x`", "Search via `x`"], nonMatching: ["because `x`", "a result with `x`"] },
  },
];

/** A sticky lookbehind at the end of the text is much faster than searching for a pattern that ends in "$". */
const MATCHERS = USAGE_PATTERNS.map((pattern) => ({
  pattern,
  lookbehind: new RegExp(`(?<=${pattern.before.source})`, "iy"),
}));
const ANY_LOOKBEHIND = new RegExp(`(?<=${USAGE_PATTERNS.map(({ before }) => before.source).join("|")})`, "iy");
const MARKUP = /[`*"]/g;
const ITEM_SEPARATOR = /^(?:\(\))?`\**\s*(?:[,/+]|,? ?(?:and|or|then))\s*\**`$/;
/** The markup that puts a name at the start of a heading, a list item or a table cell. */
const LEADING_MARKUP = /^[\s>]*(?:(#+)|[-*+]|\d+[.)]|(.*\|))\s*\**`$/;

/** Returns the first pattern that matches the prose around a name. */
export function findUsagePattern(text: string, offset: number, name: string): UsagePattern | undefined {
  const before = text.slice(Math.max(0, offset - 30), offset).replace(MARKUP, "");
  // Most names match no pattern, which one test establishes.
  ANY_LOOKBEHIND.lastIndex = before.length;
  if (!ANY_LOOKBEHIND.test(before)) return;
  const end = offset + name.length;
  return MATCHERS.find(({ pattern: { after }, lookbehind }) => {
    lookbehind.lastIndex = before.length;
    return lookbehind.test(before) && (!after || after.test(text.slice(end, end + 80).replace(MARKUP, "")));
  })?.pattern;
}

/** A pass that sets the usage and the siblings of each name in a code span. */
export function annotateUsage({ references }: Context): void {
  const spans = references.filter(({ isInSpan }) => isInSpan);
  for (const [{ text }, group] of Map.groupBy(spans, ({ source }) => source)) annotateSpans(group, text);
}

function annotateSpans(references: Reference[], text: string): void {
  let previous: Reference | undefined;
  const headingGroups = new Map<string, Set<string>>();
  /** The lists and table columns since the last blank line. */
  const blockGroups = new Map<string, Set<string>>();
  for (const reference of references) {
    const { name, offset } = reference;
    // The prose describes the whole span, so it says nothing about a name that is only a part of it.
    const isWholeSpan = text[offset - 1] === "`" && text.startsWith(reference.call ? "()`" : "`", offset + name.length);
    if (isWholeSpan) reference.usage ??= findUsagePattern(text, offset, name)?.usage;

    const gap = previous ? text.slice(previous.offset + previous.name.length, offset) : "";
    if (/\n[ \t\r]*\n/.test(gap)) blockGroups.clear();
    if (previous && ITEM_SEPARATOR.test(gap)) {
      previous.siblings ??= new Set([previous.name]);
      reference.siblings = previous.siblings;
      // As in "never call `a` or `b`".
      if (previous.usage === "negated" || previous.usage === "called") reference.usage ??= previous.usage;
    } else {
      const window = text.slice(Math.max(0, offset - 300), offset);
      const line = window.slice(window.lastIndexOf("\n") + 1);
      const { 0: markup, 1: heading, 2: cells } = LEADING_MARKUP.exec(line) ?? [];
      const key = heading ?? (cells ? `cell ${cells.split("|").length}` : markup && `item ${line.search(/\S/)}`);
      if (key) reference.siblings = (heading ? headingGroups : blockGroups).getOrInsertComputed(key, () => new Set());
    }
    reference.siblings?.add(name);
    previous = reference;
  }
}
