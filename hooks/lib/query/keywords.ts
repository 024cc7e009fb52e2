// Keyword and word lists, how they are matched, and the one vocabulary of credential names that all rules share.

/**
 * Comma-separated keywords for each language, in lower case and without accents on Latin or Greek letters. A keyword
 * matches whole words; "*" at either end lets the word continue there. A space matches a space, "-", "_" or nothing.
 */
export type Keywords = Record<string, string>;

/** Offsets into a text. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Letters of the scripts that separate words with spaces. Approximate, since `\p{L}` is slow to compile. */
export const LETTER = String.raw`A-Za-zªº\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u0588\u0591-\u05f4\u0620-\u065f\u066e-\u06d3\u06d5-\u06ef\u0900-\u0963\u0970-\u0dff\u10a0-\u135f\u1e00-\u1fff`;
/** Scripts that do not: Thai, Lao, Burmese, Khmer, Japanese and Chinese. Korean attaches its particles, so it is here too. */
export const UNSPACED = String.raw`\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3`;

/** Names of a secret that a user chooses, so that its value may be any word. */
export const PASSWORD_KEYWORDS: Keywords = {
  english: `*pass word*, *passwd*, *pass phrase*, pass code*, pin code, *pwd, pw, pws, pword, p/w, psw*, requirepass,
    storepass, keypass, dbpass, userpass, rootpw, bindpw`,
  spanish: "contrasen*, contracen*, la contra, mi contra, tu contra",
  portuguese: "senha, senhas, palavra passe",
  french: "mot de pas*, mdp, phrase de passe, phrase secrete",
  german: "*passwort*, *kennwort*, *kenwort*, zugangscode*, geheimzahl",
  dutch: "*wachtwoord*",
  nordic: "*losenord*, losen, *passord*, *adgangskode*, kodeord*, *salasan*",
  polishAndCzech: "haslo*, hasla, hasle*, heslo*, hesla, hesle*",
  otherEuropean: "parol*, *jelsz*, sifre*, lozink*, geslo*, slaptazod*, κωδικ*, συνθηματικ*, პაროლ*, գաղտնաբառ*",
  russianAndUkrainian: "*парол*, пасворд*, пассворд*, лозинк*, кодовое слово, кодовая фраза, пин код*",
  indonesian: "kata sandi*, kata laluan, sandinya",
  vietnamese: "mat khau",
  swahili: "nenosiri",
  hebrew: "*סיסמ*",
  arabicAndPersian: `*كلمة المرور, *كلمة مرور, *كلمة السر, *كلمة سر, *باس ورد, *باس وورد, السري*, *رمز*, گذرواژه*,
    پسورد*, پاس ورڈ`,
  indic: "पासवर्ड*, পাসওয়ার্ড*, கடவுச்சொல்*, పాస్ వర్డ్*",
  thai: "รหัส",
  chinese: "密码, 密碼, 解压码, 解壓碼, 口令, 暗号, 暗號, mima",
  japanese: "パスワード, パスフレーズ, パスコード, 合言葉, 暗証",
  korean: "비밀 번호, 비번, 암호, 패스워드",
  emoji: "🔑, 🔐",
};

/** Names of a password that have other meanings too, as in "the tests pass". */
export const SHORT_PASSWORD_KEYWORDS: Keywords = {
  english: "pass, pin",
  russian: "пин, пасс",
  japanese: "パス",
};

/** Names of a secret that a program issues. They have no other meaning. */
export const API_KEY_KEYWORDS: Keywords = {
  english: `api key, api token, api secret, app key, app token, app secret, access key, access token, access secret,
    secret key, secret token, client key, client token, client secret, auth key, auth token, auth secret, licence key,
    license key, signing key, signing token, signing secret`,
};

/** Names of such a secret that have other meanings too, as in "token budget". */
export const SECRET_KEYWORDS: Keywords = {
  english: "token, tokens, secret, secrets",
  spanish: "secreto",
  portuguese: "segredo",
  french: "jeton",
  italian: "segreto",
  german: "*geheimnis*",
  russian: "токен, токена, токену, токены, секрет, секрета",
  chinese: "密钥, 密鑰, 秘钥, 金鑰, 令牌, 權杖",
  japanese: "トークン, シークレット",
  korean: "토큰, 시크릿",
};

/** The end of the name of a variable that holds a secret, as in DB_PASS. */
export const CREDENTIAL_SUFFIX = /_(?:key|token|secret|pass|pin|pwd?|salt|pepper)\b/g;

const KEYWORD_VARIANTS = new Map<Keywords, string[]>();
const MAX_ENDING_LENGTH = 12;
const MAX_LINEAR_LOOKUPS = 24;
const MAX_INFLECTION_LENGTH = 5;
const IS_LETTER = new RegExp(`[${LETTER}]`);
/** Letters whose diacritic Unicode does not decompose. */
const BASE_LETTERS: Record<string, string> = { ı: "i", ł: "l", đ: "d", Đ: "D", Ł: "L" };

export function isLetter(character = ""): boolean {
  return IS_LETTER.test(character);
}

/** Converts `text` to lower case and removes the accents of Latin and Greek letters. Offsets do not change. */
export function normalizeLetters(text: string): string {
  return text
    .replace(
      /[\u00c0-\u024f\u0370-\u03ff\u1e00-\u1eff]/g,
      (letter) => BASE_LETTERS[letter] ?? letter.normalize("NFD").charAt(0),
    )
    .toLowerCase();
}

/** A word as the word lists write it. "Yesss" is "yes". */
export function normalizeWord(word: string): string {
  return normalizeLetters(word)
    .replace(/['’]|[\u064b-\u0652]/g, "")
    .replace(/([a-z])\1{2,}/g, "$1");
}

/** The normalized words of an identifier or a path. */
export function splitName(text: string): string[] {
  return text
    .split(/[-_./:#@()]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?:[a-rt-z]|s[a-z]))/)
    .filter(Boolean)
    .map(normalizeWord);
}

export function listKeywords(keywords: Keywords): string[] {
  return Object.values(keywords)
    .join(",")
    .split(/\s*,\s*/);
}

/** Joins the lists of each language. */
export function mergeKeywords(...lists: Keywords[]): Keywords {
  const merged: Keywords = {};
  for (const [language, list] of lists.flatMap(Object.entries))
    merged[language] = merged[language] ? `${merged[language]}, ${list}` : list;
  return merged;
}

export function createWordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

/**
 * Returns a predicate for normalized words. `getWords` is called on first use, and returns words separated by white
 * space; one that ends in "*" is a stem. With `inflect`, English plurals and verb forms match too.
 */
export function createWordList(getWords: () => string, { inflect = true } = {}): (word: string) => boolean {
  let list: { text: string; hasStems: boolean } | undefined;
  let words: Set<string> | undefined;
  let lookupCount = 0;
  const hasEntry = (text: string, entry: string): boolean => {
    // For a short prompt, searching the text is faster than building a set.
    if (++lookupCount < MAX_LINEAR_LOOKUPS) return includesEntry(text, entry);
    words ??= new Set(text.split(" "));
    return words.has(entry);
  };
  return (word) => {
    if (!list) {
      const text = ` ${getWords().replaceAll("\n", " ")} `;
      list = { text, hasStems: text.includes("*") };
    }
    const { text, hasStems } = list;
    if (word === "") return false;
    if (hasEntry(text, word)) return true;
    const hasForm = (form: string): boolean => hasEntry(text, form);
    return inflect && (listBaseForms(word).some(hasForm) || (hasStems && listStems(word).some(hasForm)));
  };
}

/** Searching for the entry's first letter is several times faster than searching for the space before it. */
function includesEntry(text: string, entry: string): boolean {
  let index = -1;
  do index = text.indexOf(`${entry} `, index + 1);
  while (index > 0 && text[index - 1] !== " ");
  return index > 0;
}

/** What an English plural or verb form may be derived from. */
function listBaseForms(word: string): string[] {
  const ending = ["s", "ed", "ing"].find((suffix) => word.endsWith(suffix)) ?? "";
  const root = word.slice(0, word.length - ending.length);
  if (!ending || root.length < 2) return [];
  const shorterRoot = root.slice(0, -1);
  const forms =
    ending === "s"
      ? [
          root,
          root.endsWith("ie") && `${root.slice(0, -2)}y`,
          ["se", "xe", "he"].includes(root.slice(-2)) && shorterRoot,
        ]
      : [root, `${root}e`, root.endsWith("i") && `${shorterRoot}y`, root.at(-1) === root.at(-2) && shorterRoot];
  return forms.filter((form): form is string => form !== false && form.length > 2);
}

function listStems(word: string): string[] {
  const count = Math.min(MAX_INFLECTION_LENGTH + 1, word.length - 1);
  return Array.from({ length: count }, (_, endingLength) => `${word.slice(0, word.length - endingLength)}*`);
}

/** Whether `text` ends by naming a credential, so that its value may follow. */
export function endsWithCredentialName(text: string): boolean {
  const tail = normalizeLetters(text.slice(-60)).replace(/["'`*\s]+$/, "");
  const hasOperator = /(?:\bis|[:=：是])$/.test(tail);
  return [PASSWORD_KEYWORDS, SHORT_PASSWORD_KEYWORDS, API_KEY_KEYWORDS, SECRET_KEYWORDS, CREDENTIAL_SUFFIX].some(
    (names) => findMatches(tail, names).some(({ end }) => hasOperator || end === tail.length),
  );
}

/** Finds, in order, every match of a keyword list or of a global regular expression in `normalizedText`. */
export function findMatches(normalizedText: string, query: Keywords | RegExp): Span[] {
  if (!(query instanceof RegExp)) return findKeywords(normalizedText, query);
  return [...normalizedText.matchAll(query)].map(({ 0: match, index }) => ({
    start: index,
    end: index + match.length,
  }));
}

/** For one prompt, substring searches are far faster than compiling a regular expression of the list. */
function findKeywords(normalizedText: string, keywords: Keywords): Span[] {
  const text = normalizedText.replace(/[_\s-]/g, " ");
  const spans: Span[] = [];
  for (const keyword of KEYWORD_VARIANTS.getOrInsertComputed(keywords, listVariants)) {
    const isSuffix = keyword.startsWith("*");
    const isPrefix = keyword.endsWith("*");
    const phrase = isSuffix || isPrefix ? keyword.replaceAll("*", "") : keyword;
    for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + phrase.length)) {
      if (!isSuffix && !isWordBoundary(normalizedText, start)) continue;
      let end = start + phrase.length;
      const maxEnd = end + (isPrefix ? MAX_ENDING_LENGTH : 0);
      while (end < maxEnd && isLetter(text[end - 1]) && isLetter(text[end])) end++;
      if (isPrefix || isWordBoundary(normalizedText, end)) spans.push({ start, end });
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

function listVariants(keywords: Keywords): string[] {
  const phrases = listKeywords(keywords);
  return phrases.concat(phrases.filter((phrase) => phrase.includes(" ")).map((phrase) => phrase.replaceAll(" ", "")));
}

function isWordBoundary(text: string, index: number): boolean {
  return [text[index - 1], text[index]].some((character) => character !== "_" && !isLetter(character));
}
