// Which lines of a prompt are the user's own words, and not private, pasted or printed by a program.
import type { ParsedPrompt } from "../hosts/prompt.ts";
import { normalizeText } from "../text.ts";
import { findHiddenSpans } from "./hidden_spans.ts";
import { endsWithCredentialName, LETTER, UNSPACED } from "./keywords.ts";

export interface Line {
  text: string;
  /** The user wrote it. The words of other lines are never sent. */
  isProse: boolean;
  /** The rule by which it is not prose. */
  ruleId?: string;
  /** It is a hidden span, taken out of its position. Other lines are in order, and a keyword in any of them counts. */
  isHidden?: boolean;
}

export type Prompt = ParsedPrompt & { lines: Line[] };

/** Stands where a part of a long prompt was not read. */
export const UNREAD_MARK = "\u2702";
/** Stands for a hidden span that ends by naming a credential. It is itself a password keyword. */
const CREDENTIAL_MARK = "🔑";
/** Of a prompt three times as long, only the start, the last question and the end are read. */
const PASSAGE_LENGTH = 4000;
/** How many hidden spans are returned. */
const MAX_HIDDEN_LINES = 20;

/** Lines that a program printed or would read. */
export const LINE_RULES: { id: string; pattern: RegExp }[] = [
  {
    id: "indented-line",
    pattern: /^(?:\t| {2})(?!(?:[A-Za-z'’]+[,.]? ){6}|\s*(?:(?:[-*•]|\d+[.)]) |(?:[A-Za-z]+,? ){4,40}[A-Za-z]+\.?$))/,
  },
  {
    id: "prefixed-line",
    pattern: /^\s*(?:>|[$❯%] |\/\/|\/\*|#!|[|{}\])]|[+-]{3}|@@|[\u2500-\u259f]|PS [A-Z]:|[\w.-]+@[\w.-]+(?::| MINGW))/,
  },
  { id: "email-header", pattern: /^(?:(?:From|To|Cc): .*[@<]|Subject: )/ },
  {
    id: "log-line",
    pattern:
      /^\s*(?:\[(?:[a-z]+[:_-][\w:-]+|(?:\S+ )?(?:[A-Z]{4,5}|info|debug|error|warn))\] |(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?|PASS)\b|npm (?:ERR|WARN|error|warn)|(?:time|ts|level|lvl)=\S+ \w+=)/,
  },
  {
    id: "error-line",
    pattern:
      /^\s*(?:Traceback|at (?:async )?\S+(?: \(|$)|File "|thread '.*' panicked|Tests?:? +\d+ (?:failed|passed)|exit (?:status|code) \d+$|note: run with|(?:[A-Z]\w{1,30})?(?:No|Not|Invalid|Too|Unable|Unknown)[A-Z]\w+: |diff --git|Failed to .*:|(?:error(?:\[\w+\]| TS\d+)?|fatal|panic|[Ww]arning|hint|remote|Caused by|DETAIL|HINT):)/,
  },
  { id: "http-request-line", pattern: /^\s*(?:GET|POST|PUT|PATCH|DELETE) \S+(?: HTTP| \d{3}|$)/ },
  {
    id: "code-line",
    pattern:
      /(?:[{[}]|(?:[)\]"'\d]|[:=].*|^\S+(?: \S+)?);|\w\()$|^\s*(?:(?:export )?(?:const|let|var) \S+ =|import [\w.]+$|import .* ["']|from \S+ import|(?:def|fn|func|function) \S+\(|[\w.]+ ?= ?\S+$)/,
  },
  { id: "sql-line", pattern: /^\s*(?:SELECT |INSERT INTO|UPDATE \S+ SET|DELETE FROM|(?:CREATE|ALTER|DROP) [A-Z]{4})/ },
  {
    id: "data-line",
    pattern: /^[\w.-]*(?:\/[\w.-]+)+$|\t.*\t|^(?:\S+ ){0,3}\S*\w,\w[^,]*,\w[^,]*,\w|^\s*["']?[a-z_][\w.-]*["']?: \S+$/,
  },
  {
    id: "shell-command-line",
    pattern:
      /^\s*(?:sudo|git|npm|npx|pnpm|yarn|pip3?|python3?|docker|kubectl|curl|cd|ls|cat|rm|cargo)(?:(?: \S+)?| (?:run|install|add|get|push|pull|checkout) \S+|(?: \S+){0,4} --?[a-z]\S*(?: \S+)?)$/,
  },
];

/** Where output starts, even in the middle of a line: a time, an error's name, or a location in a file. */
const OUTPUT_START =
  /(?<![^\s"[(])(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:|(?<![a-z] )\d\d:\d\d:\d\d|Uncaught |[\w.$:]{0,60}(?:Error|Exception|Fault): |\S{1,120}\.[a-z]{1,4}(?:\?\S{1,20})?:\d+(?::\d+\W(?![a-z ])|\)| [^a-z\u0370-\ud7ff]))/;
/** A request at the end of a line of output: "TypeError: x is undefined, can you fix it". */
const TRAILING_REQUEST =
  /[^\s=(,?] ?[?？؟]+$|\b(?:(?:fix|explain) (?:it|this|that)|any ideas?|why (?:is|does|do)|can you|help me)\b.{0,80}$/i;
const WORD = new RegExp(`[${UNSPACED}]{2}|(?<![^\\s("'¿¡*“«])[${LETTER}'’-]+(?=[.,:;!?)"*”»،؟।]{0,3}(?:\\s|$))`, "g");

/** The visible lines of `prompt` in order, then its hidden spans. Look-alike characters are normalized. */
export function readLines(prompt: string): Line[] {
  const spans = findHiddenSpans(prompt);
  const visibleParts = spans.map(({ start, contentEnd, ruleId }, index) => {
    const ending = normalizeText(prompt.slice(Math.max(start, contentEnd - 60), contentEnd));
    const placeholder = endsWithCredentialName(ending) ? ` ${CREDENTIAL_MARK} ` : " ";
    return `${prompt.slice(spans[index - 1]?.end ?? 0, start)}${ruleId === "fence" ? "\n" : ""}${placeholder}`;
  });
  const visibleText = selectPassages([...visibleParts, prompt.slice(spans.at(-1)?.end ?? 0)].join(""));
  const hiddenLines = spans.slice(0, MAX_HIDDEN_LINES).map(({ start, end, ruleId }) => ({
    text: normalizeText(selectPassages(prompt.slice(start, end))),
    isProse: false,
    ruleId,
    isHidden: true,
  }));
  return [...classifyLines(normalizeText(visibleText).trim()), ...hiddenLines];
}

function classifyLines(text: string): Line[] {
  const lines = text.split(/\n\s*\n/).flatMap((paragraph, paragraphIndex) =>
    paragraph
      .split(/\r?\n|[\u2028\u2029]/)
      .flatMap(classifyLine)
      .map((line) => ({ line, paragraphIndex })),
  );
  // Output holds sentences too. Around it, only the prompt's first and last lines, and other paragraphs, are the user's.
  const first = lines.find(({ line }) => !line.isProse)?.paragraphIndex ?? Number.POSITIVE_INFINITY;
  const last = lines.findLast(({ line }) => !line.isProse)?.paragraphIndex ?? 0;
  return lines.map(({ line, paragraphIndex }, index) => {
    const isAmidOutput = paragraphIndex >= first && paragraphIndex <= last && index > 0 && index < lines.length - 1;
    return line.isProse && isAmidOutput ? createLine(line.text, "amid-output") : line;
  });
}

/** A line is prose, or not, or prose that runs into output. */
function classifyLine(line: string): Line[] {
  // Inline code and links say nothing about who wrote the line.
  const text = line.trimEnd().replace(/`[^`]{1,200}`|https?:\/\/[^\s"'<>]+/g, (match) => "c".repeat(match.length));
  const wordCount = text.match(WORD)?.length ?? 0;
  if (wordCount > 0 && !/^\s*(?:>|\/\/)/.test(text) && TRAILING_REQUEST.test(text.slice(-200)))
    return [createLine(line)];
  const outputIndex = text.includes(":") || text.includes("Uncaught") ? text.search(OUTPUT_START) : -1;
  const ruleId = LINE_RULES.find(({ pattern }) => pattern.test(text))?.id;
  if (ruleId === "error-line") return [createLine(line, ruleId)];
  if (outputIndex > 3)
    return [...classifyLine(line.slice(0, outputIndex)), createLine(line.slice(outputIndex), "output")];
  if (outputIndex >= 0) return [createLine(line, "output")];
  const symbolCount = text.match(/[={}<>|;\\]|\w[([]/g)?.length ?? 0;
  return [createLine(line, symbolCount > wordCount ? "symbols" : ruleId)];
}

function createLine(text: string, ruleId?: string): Line {
  return ruleId ? { text, isProse: false, ruleId } : { text, isProse: true };
}

function selectPassages(text: string): string {
  if (text.length <= 3 * PASSAGE_LENGTH) return text;
  const questionEnd = Math.max(...["? ", "?\n", "?\r", "？", "؟"].map((mark) => text.lastIndexOf(mark))) + 1;
  const isInMiddle = questionEnd > 2 * PASSAGE_LENGTH && questionEnd < text.length - PASSAGE_LENGTH;
  const laterPassages = [...(isInMiddle ? [questionEnd] : []), text.length].map((end) =>
    text.slice(end - PASSAGE_LENGTH, end),
  );
  return [text.slice(0, PASSAGE_LENGTH).replace(/\S{0,200}$/, ""), ...laterPassages].join(`\n\n${UNREAD_MARK}\n\n`);
}
