// Whether a prompt supplies a text and asks, by a verb, only for work on it. Hosts do not mark a short paste.
import { findMatches, type Keywords, type Span } from "./keywords.ts";
import { hasTopic } from "./stop_words.ts";
import type { Token } from "./tokenizer.ts";

export interface SuppliedTextRule {
  id: string;
  trigger: Keywords;
  /** Whether the verb's object is a text that the prompt supplies. */
  matches(verb: Span, tokens: Token[], normalizedText: string): boolean;
}

/** Verbs that work only on a text. */
const TEXT_VERBS: Keywords = {
  english: `summarise, summarize, sum up, sum it up, sum this up, tldr, tl;dr, translate, proof read, spell check,
    rephrase, reword, paraphrase, condense, draft a reply, write a reply, draft a response, write a response,
    fix the grammar, fix grammar, fix my grammar, check the grammar, check my grammar, correct the grammar,
    fix the spelling, check the spelling, check my spelling, fix the wording`,
  spanish: "traduce*, traducir*, resume esto, resume este, resume esta, resumir, resumeme, reformul*",
  portuguese: "traduz*, resuma, resume isso",
  french: "traduis*, traduire, resume ce, resume ceci, resume ca",
  italian: "traduci, riassum*",
  german: "ubersetz, ubersetze, ubersetzen, zusammenfassen, fasse*, fass, korrekturles*",
  dutch: "vertaal",
  polish: "przetlumacz*, stresc*",
  turkish: "ozetle*",
  indonesian: "terjemahkan",
  russianAndUkrainian: "переведи*, перевести, переклади*, перескажи*, резюмируй*, перефразируй*",
  arabic: "ترجم, لخص",
  chinese: "总结, 總結, 摘要, 翻译, 翻譯, 润色, 潤色, 校对, 校對",
  japanese: "要約, 添削, 翻訳, 訳して, 校正",
  korean: "요약, 번역, 교정",
};

/** Verbs that work on code too. They count only where they introduce the text, as in "rewrite this: …". */
const EDITING_VERBS: Keywords = {
  english: `rewrite, shorten, polish, edit, review, reply to, respond to, answer, tidy up, clean up, make this sound,
    make this friendlier, make this nicer, make this shorter, make this clearer, make this polite, make this more,
    make this less, fix typos, fix the typos`,
  spanish: "corrige, reescribe, mejora",
  portuguese: "corrija, reescreva",
  french: "reecris, relis",
  italian: "correggi, riscrivi",
  german: "korrigiere, formuliere",
  russian: "исправь ошибки, перепиши",
  chinese: "改写, 改寫",
};

/** After the verb, these say that its object is the supplied text, or that it has none. */
const TEXT_OBJECT =
  /^\s*(?:[^\w\s]|$|(?:it|th(?:is|at|ese)(?! (?:week|month|quarter|year|sprint))|please|pls|the (?:following|above|below|text|e-?mail|message|thread)|est[eoa]|isso|ce(?:ci)?|ca|quest[oa]|d(?:as|ies\w*|it))\b)/;
/** These introduce a reader or a language. Before an article they may introduce a subject: "reply to the audit". */
const TARGET = /^\s*(?:for|into|in|to|al?|en|para|auf|ins)\b/;
/** What may stand between an editing verb and the colon, quotation mark or line break that starts the text. */
const TEXT_LEAD_IN =
  /^ ?(?:(?:this|these|the following|my|este?o?|ce|questo|diesen?|das)\b(?: (?:text\w*|e-?mail|mail|message|note|paragraph|draft|letter|post|testo|correo|mensaje))?(?: (?:in|into|to|so|for|as) [^:\n"“]{1,40})?|[a-z]{1,14})? ?(?::(?!\/)|[：\n]|["“](?=[^"”]{30}))/;
const CLAUSE_END = /[:：\n。！？]|[.!?](?=\s|$)/g;
const LANGUAGE_NAME = /^[成为為]?[英中日韓韩][文語语]?$|^(?:영어|한국어)$/;

/** An editing verb counts only this near the start of the prompt. */
const MAX_LEAD_IN_START = 24;
/** In tokens. */
const MIN_TEXT_LENGTH = 3;
const MAX_VERB_COUNT = 20;

export const SUPPLIED_TEXT_RULES: SuppliedTextRule[] = [
  { id: "text-verb", trigger: TEXT_VERBS, matches: namesNoSubject },
  { id: "editing-verb", trigger: EDITING_VERBS, matches: introducesText },
];

/** The id of the rule that finds a supplied text, if any. The offsets of `tokens` refer to `normalizedText`. */
export function findSuppliedTextRule(
  tokens: Token[],
  normalizedText: string,
  rules = SUPPLIED_TEXT_RULES,
): string | undefined {
  return rules.find(({ trigger, matches }) =>
    findMatches(normalizedText, trigger)
      .slice(0, MAX_VERB_COUNT)
      .some((verb) => matches(verb, tokens, normalizedText)),
  )?.id;
}

function introducesText(verb: Span, tokens: Token[], normalizedText: string): boolean {
  const leadIn = verb.start < MAX_LEAD_IN_START && TEXT_LEAD_IN.exec(normalizedText.slice(verb.end, verb.end + 120));
  return leadIn ? hasTextAfter(tokens, verb.end + leadIn[0].length) : false;
}

function namesNoSubject(verb: Span, tokens: Token[], normalizedText: string): boolean {
  const clauseEnds = findMatches(normalizedText, CLAUSE_END);
  const start = clauseEnds.findLast(({ end }) => end <= verb.start)?.end ?? 0;
  const end = clauseEnds.find((span) => span.start >= verb.end)?.start ?? normalizedText.length;
  const clause = tokens.filter((token) => token.start >= start && token.end <= end);
  const otherTokens = clause.filter((token) => token.end <= verb.start || token.start >= verb.end);
  // "Translate it into labels.json" asks for work on the project.
  if (otherTokens.some(({ type }) => type === "file" || type === "path")) return false;
  if (/[:：]/.test(normalizedText.charAt(end)) && hasTextAfter(tokens, end)) return true;
  if (/\w/.test(normalizedText.charAt(verb.start))) {
    const object = normalizedText.slice(verb.end, end);
    const hasOtherText =
      tokens.length - clause.length >= MIN_TEXT_LENGTH || verb.start - start > MAX_LEAD_IN_START || /["“]/.test(object);
    return (
      TEXT_OBJECT.test(object) || (TARGET.test(object) && (hasOtherText || !/^\s*\w+ (?:the|our|an?) /.test(object)))
    );
  }
  const pointsToText = /текст|以下|下面|[这這][段封篇]/.test(normalizedText.slice(start, end));
  return pointsToText || !hasTopic(otherTokens.flatMap(({ word }) => (LANGUAGE_NAME.test(word) ? [] : word)));
}

function hasTextAfter(tokens: Token[], offset: number): boolean {
  return tokens.filter(({ start }) => start >= offset).length >= MIN_TEXT_LENGTH;
}
