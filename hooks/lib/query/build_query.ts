// Turns the lines of a prompt into a query: whether to search, which tokens may be sent, and which of them fit.
import { truncateText } from "../text.ts";
import { isCommonWord, isGeneralWord } from "./common_words.ts";
import { findErrorNames } from "./error_names.ts";
import { normalizeLetters } from "./keywords.ts";
import type { Line, Prompt } from "./lines.ts";
import { redactTokens } from "./redaction_rules.ts";
import { hasTopic, isEnglishFunctionWord, isEnglishStopWord, isForeignStopWord, isFunctionWord } from "./stop_words.ts";
import { findSuppliedTextRule } from "./supplied_text.ts";
import { type Token, tokenize } from "./tokenizer.ts";

/** Why a prompt is not searched: the code, and the text that `doctor` shows. */
export const SKIP_REASONS = {
  host_message: "a message from the host",
  command: "a command",
  scripted_lines: "several lines in a scripted run",
  output_only: "code or data alone",
  supplied_text: "work on a supplied text",
  no_topic: "no topic",
};

export interface DroppedText {
  text: string;
  ruleId: string;
}

export type Query = (
  | { query: string; skipReason?: undefined }
  | { query?: undefined; skipReason: keyof typeof SKIP_REASONS }
) & {
  /** What was left out of the query, and by which rule. It may hold secrets, so it is never sent or stored. */
  dropped?: DroppedText[];
};

const MAX_QUERY_LENGTH = 300;
/** Error names may take this much of it. */
const MAX_ERROR_LENGTH = 120;
/** Not even an error's name is sent from these. */
const PRIVATE_RULE_IDS = ["private-span", "host-element", "too-many-marks"];

/** At most 300 characters of the user's allowed words, or the reason why there is nothing to search. */
export function buildQuery({ origin, text, lines }: Prompt, { isScripted }: { isScripted: boolean }): Query {
  if (origin !== "user") return { skipReason: origin === "host" ? "host_message" : "command" };
  // Hosts do not mark a file that is piped in after the prompt.
  if (isScripted && /[\r\n]/.test(text)) return { skipReason: "scripted_lines" };

  const visibleLines = lines.filter(({ isHidden }) => !isHidden);
  const allTokens = tokenize(visibleLines);
  const tokens = allTokens.filter(({ lineIndex }) => visibleLines[lineIndex]?.isProse);
  const output = joinLines(lines.filter(({ ruleId }) => ruleId && !PRIVATE_RULE_IDS.includes(ruleId)));
  const errorNames = output && tokens.some(({ type }) => type === "word") ? findErrorNames(output) : [];
  const isSearchable = (): boolean => errorNames.length > 0 || namesTopic(tokens.filter(isAllowed));
  const skipSearch = (): Query => ({
    skipReason: output ? "output_only" : "no_topic",
    dropped: listDropped(lines, tokens),
  });
  // Most prompts that are not searched end here, before any redaction rule is compiled.
  if (!isSearchable()) return skipSearch();

  const normalizedText = normalizeLetters(joinLines(visibleLines));
  const suppliedTextRuleId = findSuppliedTextRule(allTokens, normalizedText);
  if (suppliedTextRuleId)
    return { skipReason: "supplied_text", dropped: [{ text: joinLines(visibleLines), ruleId: suppliedTextRuleId }] };
  redactTokens(allTokens, normalizedText);
  if (!isSearchable()) return skipSearch();

  const newErrorNames = errorNames.filter((name) => !tokens.some((token) => token.text === name && isAllowed(token)));
  const suffix = ` ${newErrorNames.join(" ")} `.slice(0, MAX_ERROR_LENGTH).replace(/ \S*$/, "");
  const query = `${fitTokens(tokens, MAX_QUERY_LENGTH - suffix.length)}${suffix}`.trim();
  return { query, dropped: listDropped(lines, tokens) };
}

function joinLines(lines: Line[]): string {
  return lines.map(({ text }) => text).join("\n");
}

function isAllowed({ type, reference, ruleId }: Token): boolean {
  return (type ?? reference) !== undefined && ruleId === undefined;
}

function namesTopic(tokens: Token[]): boolean {
  return hasTopic(tokens.flatMap(({ type, word, reference }) => reference ?? (type === "number" ? [] : word)));
}

/** The allowed tokens as the user wrote them. */
function joinTokens(tokens: Token[]): string {
  return tokens
    .map((token) => (isAllowed(token) ? (token.reference ? ` ${token.reference} ` : token.rawText) : " "))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

/** All allowed tokens if they fit in `maxLength`. Otherwise, in their order, the distinct terms that rank highest. */
function fitTokens(tokens: Token[], maxLength: number): string {
  const fullText = joinTokens(tokens);
  if (fullText.length <= maxLength) return fullText;

  const allowedTokens = tokens.filter(isAllowed);
  const occurrences = Map.groupBy(groupTerms(allowedTokens), (term) => term.map(({ word }) => word).join(""));
  const ranking = [...occurrences.values()]
    .map(([term = [], ...repeats]) => ({ term, rank: rankTerm(term) * (1 + Math.log1p(repeats.length) / 2) }))
    .sort((a, b) => b.rank - a.rank);
  const selected = new Set<Token>();
  let remainingLength = maxLength;
  for (const { term, rank } of ranking) {
    const length = term.reduce((sum, { reference, rawText }) => sum + (reference ?? rawText.trim()).length, 1);
    if (rank === 0 || (length > remainingLength && selected.size > 0)) continue;
    for (const token of term) selected.add(token);
    remainingLength -= length;
  }
  for (const token of allowedTokens) if (!selected.has(token)) token.ruleId = "length-limit";
  // One run of a script without spaces can be longer than the limit.
  return truncateText(joinTokens(tokens), maxLength);
}

/** Tokens with nothing between them are one term. Where a script has no spaces, they may be the halves of one word. */
function groupTerms(tokens: Token[]): Token[][] {
  const terms: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1];
    if (previous?.end === token.start && previous.type === token.type) terms.at(-1)?.push(token);
    else terms.push([token]);
  }
  return terms;
}

/** The mean rank of a term's characters. */
function rankTerm(term: Token[]): number {
  const sum = (getValue: (token: Token) => number): number => term.reduce((total, token) => total + getValue(token), 0);
  return sum((token) => rankToken(token) * token.text.length) / sum(({ text }) => text.length);
}

/** How well a token names a subject: the rarer its kind, the better. A function word ranks 0. */
function rankToken({ type, word, reference }: Token): number {
  if (type === "number") return 1;
  if (reference || type !== "word") return 5;
  if (isEnglishFunctionWord(word) || (isFunctionWord(word) && !isCommonWord(word))) return 0;
  if (isEnglishStopWord(word)) return 0.5;
  if (isCommonWord(word)) return isGeneralWord(word) ? 2 : 3;
  return isForeignStopWord(word) ? 0.5 : 4;
}

/** Neighbouring tokens that one rule dropped are listed together. */
function listDropped(lines: Line[], tokens: Token[]): DroppedText[] {
  const dropped = lines.flatMap(({ text, ruleId }) => (ruleId ? { text: text.trim(), ruleId } : []));
  let previous: DroppedText | undefined;
  for (const { text, type, reference, ruleId: redactionRuleId } of tokens) {
    const ruleId = type ? redactionRuleId : reference ? (redactionRuleId ?? "url") : "allowlist";
    if (ruleId && previous?.ruleId === ruleId) previous.text += ` ${text}`;
    else {
      previous = ruleId && text ? { text, ruleId } : undefined;
      if (previous) dropped.push(previous);
    }
  }
  return dropped;
}
