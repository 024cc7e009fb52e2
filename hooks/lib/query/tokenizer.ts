// Splits the lines of a prompt into tokens, and gives each the type under which the allowlist accepts it.
import { getTokenType, type TokenType } from "./allowlist.ts";
import { COMPOUND_NOUNS } from "./common_words.ts";
import { listKeywords, normalizeWord, PASSWORD_KEYWORDS, SECRET_KEYWORDS, type Span, UNSPACED } from "./keywords.ts";
import type { Line } from "./lines.ts";
import { STOP_WORDS } from "./stop_words.ts";

/** A word, or whatever else stands between two spaces. Offsets refer to the lines joined by "\n". */
export interface Token extends Span {
  text: string;
  /** With its punctuation, and with the space before it if there is one. */
  rawText: string;
  /** As the word lists write it. */
  word: string;
  lineIndex: number;
  /** Undefined if no allowlist rule accepts it. */
  type: TokenType | undefined;
  /** The redaction rule that removed it. */
  ruleId?: string;
  /** What may be sent of a URL. */
  reference?: string;
}

const OPENING_PUNCTUATION = `("'\`*[{“‘«„¿¡（「『【《`;
const CLOSING_PUNCTUATION = String.raw`.,;:!?)"'\`*\]}”’»…،؟।。、，！？：；）」』】》`;
const SEPARATORS = String.raw`\s${UNSPACED}。、，！？：；（）「」『』【】《》`;
/** Dashes, ellipses and emoji separate words as a space does. */
const SPACE_LIKE = /[—…\u2600-\u27bf\ud83c-\ud83e\udc00-\udfff]|\ufe0f|(?<=[a-z]{2})\.{3,9}(?=[A-Za-z]{2}|\s|$)/g;
const TOKEN = new RegExp(
  `\\s?[（「『【《]?(?:([${UNSPACED}]+)(?:[${CLOSING_PUNCTUATION}](?!(?<=\\.)\\w)){0,3}|([^${SEPARATORS}]+)[。、，！？：；）」』】》…]{0,2})`,
  "g",
);
const PUNCTUATED = new RegExp(`^[${OPENING_PUNCTUATION}]{0,3}(.*?(?:\\(\\))?)(?:['’]s)?[${CLOSING_PUNCTUATION}]{0,3}$`);
/** The path of a ticket, an issue or a pull request. Other segments of a URL may be secret, whatever their form. */
const URL_REFERENCE =
  /(?:\/(?:issues?|browse|tickets?|tasks?)\/|[?&]selectedIssue=)([A-Z][A-Z\d]{1,9}-\d{1,5})(?![\w-])|\/(?:issues|pulls?|merge_requests|pull-requests|pullrequest|tickets)\/(\d{1,6})(?![\w-])/;
const MAX_UNSPACED_WORD_LENGTH = 10;

export function tokenize(lines: Pick<Line, "text">[]): Token[] {
  let offset = 0;
  return lines.flatMap(({ text: line }, lineIndex) => {
    const lineStart = offset - 1;
    offset += line.length + 1;
    const matches = [...` ${line.replace(SPACE_LIKE, ({ length }) => " ".repeat(length))}`.matchAll(TOKEN)];
    return matches.flatMap(({ 0: match, 1: unspacedRun, 2: spacedRun = "", index: matchIndex }) => {
      const texts = unspacedRun ? splitUnspaced(unspacedRun) : [PUNCTUATED.exec(spacedRun)?.[1] ?? spacedRun];
      let rawEnd = 0;
      return texts.map((text, index): Token => {
        const [rawStart, textIndex] = [rawEnd, match.indexOf(text, rawEnd)];
        rawEnd = index === texts.length - 1 ? match.length : textIndex + text.length;
        const start = lineStart + matchIndex + textIndex;
        const type = unspacedRun ? "word" : getTokenType(text);
        const reference = type ? undefined : findReference(text);
        return {
          text,
          rawText: match.slice(rawStart, rawEnd),
          word: normalizeWord(text),
          start,
          end: start + text.length,
          lineIndex,
          type,
          reference,
        };
      });
    });
  });
}

function findReference(text: string): string | undefined {
  if (!/:\/\/|^[\w.-]+\.[a-z]{2,}\//.test(text)) return;
  const [, ticketKey, number] = URL_REFERENCE.exec(text) ?? [];
  return ticketKey ?? (number && `#${number}`);
}

let unspacedWords: Set<string> | undefined;

/** Splits a run of unspaced script into listed words, longest first, and the text between them. */
function splitUnspaced(run: string): string[] {
  unspacedWords ??= listUnspacedWords();
  const words: string[] = [];
  let unlistedText = "";
  for (let index = 0; index < run.length;) {
    const nextText = run.slice(index, index + MAX_UNSPACED_WORD_LENGTH);
    let word = nextText;
    while (word && !unspacedWords.has(word)) word = word.slice(0, -1);
    word ||= /^[\u3041-\u309f]*/.exec(nextText)?.[0] ?? "";
    if (word) words.push(unlistedText, word);
    unlistedText = word ? "" : unlistedText + run[index];
    index += word.length || 1;
  }
  return [...words, unlistedText].filter(Boolean);
}

function listUnspacedWords(): Set<string> {
  const stopWords = Object.values(STOP_WORDS).flatMap(Object.values);
  const text = [...stopWords, COMPOUND_NOUNS, ...[PASSWORD_KEYWORDS, SECRET_KEYWORDS].flatMap(listKeywords)].join(" ");
  return new Set(text.match(new RegExp(`[${UNSPACED}]+`, "g")));
}
