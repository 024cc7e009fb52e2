// Selectors pick the tokens to redact from the window around a redaction rule's trigger.
import {
  isCommonWord,
  isCompoundNoun,
  isCredentialState,
  isCredentialTerm,
  isDefaultPassword,
  isGeneralWord,
  isProductName,
} from "./common_words.ts";
import { createWordList, splitName, UNSPACED } from "./keywords.ts";
import { isEnglishFunctionWord, isEnglishStopWord, isFunctionWord } from "./stop_words.ts";
import type { Token } from "./tokenizer.ts";

export interface TokenWindow {
  before: Token[];
  trigger: Token[];
  after: Token[];
}

export type Selector = (window: TokenWindow) => Token[];

/** Where a value stands: "password is X", "password X", or "log in with X". */
type Position = "assigned" | "adjacent" | "introduced";

const createList = (words: string): ((word: string) => boolean) => createWordList(() => words, { inflect: false });

const isCopula =
  createList(`is its isnt was wasnt be are were remains becomes equals reads says thats es era est cest e ist
  lautet war je jest er ar adalah ay היא הוא это был є 是 为 為 成 は が 는 은 คือ هي هو है = : := -> => - – →`);
/** In English these are prepositions. */
const isForeignCopula = createList("to on la");
const isPronoun = createList("it its one that thats which");
const isIntroducer =
  createList(`with w/ using use used uses try tried trying type typed typing enter entered put paste pasted word
  con com avec mit met med usa prueba tenta essaie с 用 /`);
/** These introduce a value only after a verb of change, as in "set it to X". */
const isDirectional = createList("to as por a para en auf zu na naar till на");
const CHANGE_VERB =
  /^(?:(?:re)?set|chang|updat|switch|rotat|default|cambi|mud|troc|ander|zmien|wijzig|смен|помен|измен)/;
/** A user name and a password come as a pair, as in "admin and X". */
const isPairing = createList("and or not & und et y e и");
/** Words that may stand between an introducer and the value. */
const isFiller =
  createList(`now just still currently literally actually simply probably always already also only definitely
  set changed something like either maybe apparently usually ahora agora maintenant jetzt nu teraz теперь тепер сейчас`);
/** Words that end a value of several words. */
const isConjunction = createList(
  "and but so or if then because for on can could please pls why what how when which that thats",
);
/** Function words that no other listed language has. */
const isOnlyEnglish = createList("the and with this that from it you is of");

const isAddressPart =
  createList(`de del della dei di da do dos das du des la le las los el van von der den am st saint n no nr nº
  num apt apartment flat suite ste unit floor fl building block piso andar apto bis upon nw ne sw se д кв дом - #`);
const isMonth =
  createList(`jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july august
  september october november december enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
  janeiro fevereiro marco maio junho julho setembro outubro novembro dezembro janvier fevrier mars avril mai juin juillet aout
  septembre octobre novembre decembre januar februar marz juni juli oktober dezember gennaio febbraio aprile maggio giugno luglio
  settembre ottobre dicembre januari februari maart mei augustus maj stycznia lutego marca kwietnia maja czerwca lipca sierpnia
  wrzesnia pazdziernika listopada grudnia января февраля марта апреля мая июня июля августа сентября октября ноября декабря 月 월`);
const isCardinal =
  createList(`one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety thousand`);
const isOrdinal =
  createList(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth`);
const HTTP_STATUS = /^(?:20[0-4]|30[1-8]|40[0-9]|41[0-5]|42[239]|50[0-4])s?$/;
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const MAX_VALUE_LENGTH = 10;
const MIN_PASSPHRASE_LENGTH = 4;
const SEED_PHRASE_LENGTH = 12;

export const selectAll: Selector = ({ before, trigger, after }) => [...before, ...trigger, ...after];

// Credentials

export const selectLikelyValues: Selector = (window) => selectAll(window).filter(isLikelyValue);

/** Every unlisted word, and whatever stands in a value's position, unless the keyword only qualifies a noun. */
export const selectPassword: Selector = (window) => [
  ...selectUnlisted(window),
  ...(isCompound(window)
    ? []
    : [...selectValues(window, ["assigned", "adjacent", "introduced"]), ...selectTrailingWord(window)]),
];

/** The same, but the keyword's object stays, as in "encrypt attachments". After "login page", only an unlisted value goes. */
export const selectLoginValue: Selector = (window) =>
  isCompound(window)
    ? selectValues(window, []).filter(isUnlisted)
    : [...selectUnlisted(window), ...selectValues(window, ["assigned", "introduced"])];

/**
 * For a keyword that has other meanings: an assigned value, and unlisted words other than proper nouns. Few words of
 * other languages are listed, so there only those that closely follow the keyword count.
 */
export const selectKeyValue: Selector = (window) => {
  if (isCompound(window)) return [];
  const tokens = isEnglish(window)
    ? selectAll(window)
    : takeClause([...window.trigger.slice(-1), ...window.after.slice(0, 5)]);
  const isProperNoun = ({ text }: Token, previous = ""): boolean =>
    /^[A-Z][a-z]+$/.test(text) && isEnglishFunctionWord(previous) && !isCopula(previous);
  const unlisted = tokens.filter(
    (token, index) =>
      !window.trigger.includes(token) &&
      !isUnspaced(token) &&
      isUnlisted(token) &&
      !isProperNoun(token, tokens[index - 1]?.word),
  );
  return [...selectValues(window, ["assigned", "introduced"]), ...unlisted];
};

/** Numbers of three digits or more, and groups of shorter ones. An HTTP status stays unless it closely follows the keyword. */
export const selectNumbers: Selector = (window) =>
  selectAll(window).filter((token, index, tokens) => {
    if (HTTP_STATUS.test(token.text)) return window.after.slice(0, 3).includes(token);
    const isInGroup = token.type === "number" && [tokens[index - 1]?.type, tokens[index + 1]?.type].includes("number");
    const isSerial = window.after.slice(0, 3).includes(token) && /^[A-Z]{2,5}\d\d/.test(token.text);
    return isInGroup || isSerial || /^(?:\W?|[A-Z]{1,3})\d{3}/.test(token.text);
  });

/** Twelve short words with few function words among them, or four unlisted words in a row in an English sentence. */
export const selectPassphrase: Selector = (window) => {
  const words = window.trigger.filter(({ text }) => !/^\d/.test(text));
  const isRandom = (token: Token): boolean =>
    token.type === "word" && isUnlisted(token) && !isEnglishStopWord(token.word);
  const isInEnglish = isEnglish(window);
  return words.flatMap((_, index) => {
    const phrase = words.slice(index, index + SEED_PHRASE_LENGTH);
    // The word list of seed phrases has base forms of at most eight letters, and few function words.
    const isSeedPhrase =
      phrase.length === SEED_PHRASE_LENGTH &&
      phrase.every(({ text }) => text.length <= 8) &&
      phrase.filter(({ word }) => isEnglishFunctionWord(word)).length <=
        (phrase.some(({ word }) => word === "the" || word === "and") ? 0 : 3) &&
      phrase.filter(({ word }) => isFunctionWord(word)).length <= 3 &&
      phrase.filter(({ word }) => /[^siu]s$|[^e]ed$/.test(word)).length <= 1;
    if (isSeedPhrase) return phrase;
    const candidates = takeWhile(
      phrase,
      ({ text, word }) => isInEnglish && text === word && !isEnglishFunctionWord(word),
    );
    const run = candidates.length >= MIN_PASSPHRASE_LENGTH ? takeWhile(takeClause(candidates), isRandom) : [];
    return run.length >= MIN_PASSPHRASE_LENGTH ? run : [];
  });
};

/** Three or more unlisted words joined by hyphens, as password generators write them. */
export const selectWordChain: Selector = ({ trigger }) =>
  trigger.filter(
    ({ type, word }) => type === "name" && word.split("-").filter((part) => !isListedWord(part)).length >= 3,
  );

function selectUnlisted(window: TokenWindow): Token[] {
  const { before, trigger, after } = window;
  const sentence = takeWhile(after, (_, index) => !endsSentence(after[index - 1]));
  // A secret is typed in ASCII, unless it follows its keyword. Scripts without spaces have no words to compare.
  const canBeSecret = (token: Token): boolean =>
    /^[ -~]+$/.test(token.text) || (sentence.includes(token) && (!isUnspaced(token) || /^[はが]/.test(token.text)));
  const identifiers = isCompound(window) ? [] : trigger.filter(({ type }) => type !== "word");
  return [...before, ...identifiers, ...after].filter((token) => canBeSecret(token) && isUnlisted(token));
}

/** Whether the keyword only qualifies a noun, as in "password policy" or "PasswordReset", but not "password reset to X". */
function isCompound({ trigger, after: [noun, next] }: TokenWindow): boolean {
  const keyword = trigger.at(-1);
  const parts = splitName(keyword?.text ?? "");
  if (parts.length > 1 && isCompoundNoun(parts.at(-1) ?? "")) return true;
  if (!keyword || !noun || takeClause([keyword, noun]).length < 2) return false;
  const introducesValue =
    noun.word.endsWith("ed") || /[:=：]$/.test(noun.rawText) || next?.word === "to" || next?.text === "=";
  return isCompoundNoun(noun.word) && !introducesValue;
}

/** The values in the window. In `strictPositions`, even a listed word is taken for one. */
function selectValues(window: TokenWindow, strictPositions: Position[]): Token[] {
  const tokens = selectAll(window);
  const expectsPhrase = window.trigger.some(({ word }) => /phrase|frase|фраз/.test(word));
  const isPassword = strictPositions.includes("adjacent");
  const values = findPositions(window, { isPassword }).flatMap(({ index, position }) => {
    const clause = takeClause(dropWhile(tokens.slice(index, index + MAX_VALUE_LENGTH), ({ word }) => isFiller(word)));
    const strictPosition = strictPositions.includes(position) ? position : undefined;
    if (strictPosition === "assigned" && (isQuoted(tokens[index]) || expectsPhrase) && !isDescription(clause))
      return [...clause, ...takeListItems(tokens.slice(tokens.indexOf(clause.at(-1) as Token)))];
    return selectValue(
      takeWhile(clause, ({ word }, offset) => offset === 0 || !isConjunction(word)),
      strictPosition,
    );
  });
  return [...values, ...selectValue(findValueBefore(window), isPassword ? "introduced" : undefined)];
}

/** The indices in the window at which a value may start. */
function findPositions(
  window: TokenWindow,
  { isPassword }: { isPassword: boolean },
): { index: number; position: Position }[] {
  const tokens = selectAll(window);
  const keywordEnd = window.before.length + window.trigger.length;
  const changeIndex = tokens.findIndex(({ word }) => CHANGE_VERB.test(word));
  const isInEnglish = isEnglish(window);
  let hasAssignment = false;

  const getPosition = (token: Token, index: number): Position | undefined => {
    const previous = tokens[index - 1];
    if (!previous) return index === keywordEnd ? "adjacent" : undefined;
    const followsCopula =
      isCopula(previous.word) ||
      (!isInEnglish && isForeignCopula(previous.word)) ||
      /[:=：]["'”]?$|^\s?(?:it|that)['’]s$/i.test(previous.rawText);
    if (index >= keywordEnd && (followsCopula || isQuoted(token))) {
      // Later copulas belong to other clauses, unless a pronoun refers back, as in "it is X".
      const refersBack = [previous, tokens[index - 2]].some((each) => isPronoun(each?.word ?? ""));
      const isFirst = !hasAssignment;
      hasAssignment = true;
      return isFirst || refersBack || isQuoted(token) ? "assigned" : "introduced";
    }
    const isGiven =
      /^(?:give|gave|feed|tell)$/.test(tokens[index - 2]?.word ?? "") && /^(?:it|me|us)$/.test(previous.word);
    if (isIntroducer(previous.word) || isGiven) return "introduced";
    if (index === keywordEnd) return "adjacent";
    const isChange = isDirectional(previous.word) && changeIndex >= 0 && changeIndex < index;
    const isPair = index > keywordEnd && isPairing(previous.word);
    // A word between commas or brackets is a clause of its own.
    const startsClause = takeClause([previous, token]).length === 1 || /^\s?\(/.test(token.rawText);
    const isApposition = startsClause && takeClause(tokens.slice(index, index + 2)).length === 1;
    const startsLine = previous.lineIndex < token.lineIndex;
    if (isChange || isQuoted(token) || (isPassword ? isPair || isApposition || startsLine : isApposition && startsLine))
      return "introduced";
  };

  return tokens.flatMap((token, index) => {
    const position = window.trigger.includes(token) ? undefined : getPosition(token, index);
    return position ? { index, position } : [];
  });
}

/** Decides how much of a phrase in a value's position is the value. Without `strictPosition`, listed words stay. */
function selectValue(phrase: Token[], strictPosition: Position | undefined): Token[] {
  const [first, second] = phrase;
  if (!first?.type || isCredentialStandard(first)) return [];
  if (isUnspaced(first))
    return strictPosition === "assigned"
      ? takeWhile(phrase, (token) => token === first || IS_UNSPACED.test(token.rawText))
      : [];
  const countUnlisted = (tokens: Token[]): number =>
    tokens.filter((token) => token.type && !isUnspaced(token) && isUnlisted(token)).length;
  const isStatement = isGrammarWord(first.word) || isDescription(phrase);
  if (strictPosition === "assigned" && countUnlisted(phrase) >= (isStatement ? 2 : 1)) return phrase;

  const hasArticle = strictPosition === "assigned" && /^(?:the|my)$/.test(first.word);
  const words = takeWhile(
    phrase.slice(hasArticle ? 1 : 0),
    ({ type, word }) => type !== undefined && !isGrammarWord(word),
  );
  if (countUnlisted(words) >= 2) return words;
  if (isUnlisted(first) && strictPosition !== "assigned") return [first];
  if (words.length === 0 || isDescription(phrase.slice(hasArticle ? 1 : 0))) return [];
  // A term such as "cipher" can be assigned, and a name such as "OAuth" is not.
  if (isCredentialTerm(first.word) && (strictPosition !== "assigned" || first.text !== first.word)) return [];
  if (strictPosition === "assigned") return words;
  if (strictPosition === "adjacent" && !isProperName(first)) {
    if (isCapitalized(first)) return takeWhile(phrase, isCapitalized);
    if (!isGeneralWord(first.word) && !isEnglishStopWord(first.word)) return [first];
  }
  // Elsewhere a value stands alone, with no article before it and no noun after it.
  const standsAlone = !second?.type || isGrammarWord(second.word) || isEnglishStopWord(second.word);
  const isBareNoun =
    strictPosition !== undefined && first.type === "word" && !isProperName(first) && !isCompoundNoun(first.word);
  return standsAlone && (isLikelyValue(first) || isBareNoun) ? [first] : [];
}

/** The words that continue a phrase after its comma, as in "blue tractor, red gate, nine geese". */
function takeListItems([last, ...rest]: Token[]): Token[] {
  const item = last?.rawText.endsWith(",") ? takeClause(rest) : [];
  if (item.length === 0 || item.some(({ word }) => isGrammarWord(word))) return [];
  return [...item, ...takeListItems(rest.slice(item.length - 1))];
}

/** The last word of "password for the metrics db X", where nothing else follows that could be the value. */
function selectTrailingWord({ after }: TokenWindow): Token[] {
  const [preposition, ...rest] = takeClause(after);
  const words = dropWhile(rest, ({ word }) => isGrammarWord(word));
  const isNounPhrase = words.length >= 2 && words.every(({ type, word }) => type === "word" && !isGrammarWord(word));
  return /^(?:for|of|on|to)$/.test(preposition?.word ?? "") && isNounPhrase ? words.slice(-1) : [];
}

/** "X is the key", "X as the password", "X (staging token)". */
function findValueBefore({ before, trigger }: TokenWindow): Token[] {
  const tokens = [...before, ...trigger.slice(0, 1)].slice(-6);
  const index = tokens.findLastIndex(
    ({ word, rawText }) => isCopula(word) || /^(?:as|for|como|als|<-)$/.test(word) || /^\s?\(/.test(rawText),
  );
  return index > 0 ? tokens.slice(index - 1, index) : [];
}

/** Whether a token could be a secret wherever it stands. */
function isUnlisted(token: Token): boolean {
  const { type, text, word } = token;
  switch (type) {
    case "word":
      return !isListedWord(word) && !/^[A-Z]{2,3}s?$/.test(text);
    case "number":
      return /^\W?\d{3,}$/.test(text) && !HTTP_STATUS.test(text);
    case "ticket":
      return /-(?:19|20)\d\d$/.test(text);
    case "standard":
      return !isCredentialStandard(token) && !isListedWord(word) && /\d{3}|[a-z]\d\d/.test(word);
    case "code":
    case "name":
    case "path": {
      const parts = splitName(text);
      const isSentence = type === "name" && parts.some((part) => /^(?:me|my|i|you|the|it)$/.test(part));
      return !isListedWord(word) && (isSentence || parts.every(isDefaultPassword) || !parts.every(isListedWord));
    }
    case "date":
    case "commit":
    case "error-code":
      return !isCredentialTerm(word);
    default:
      return false;
  }
}

/** Whether a token could be a secret where a value may stand. */
function isLikelyValue(token: Token): boolean {
  const isNumberedName = token.type === "standard" && !isCredentialStandard(token);
  return isUnlisted(token) || isNumberedName || (isDefaultPassword(token.word) && !isProperName(token));
}

/** A long function word of another language, such as "encore", makes a good password in English. */
function isGrammarWord(word: string): boolean {
  return isEnglishFunctionWord(word) || (isFunctionWord(word) && !/^[a-z]{5}/.test(word));
}

function isListedWord(word: string): boolean {
  return isGrammarWord(word) || isCommonWord(word) || /^v\d$/.test(word);
}

/** "The password is invalid", "is hashed", "is causing errors" or "is 12 characters", but not "is routing". */
function isDescription([first, second]: Token[]): boolean {
  const word = first?.word ?? "";
  const isParticiple =
    word.endsWith("ed") || (word.endsWith("ing") && second !== undefined && !isDefaultPassword(word));
  return (isParticiple && word.length > 4 && isCommonWord(word)) || isCredentialState(word) || /^\d\d?$/.test(word);
}

/** "AES-256-GCM", "RS256". */
function isCredentialStandard({ type, word }: Token): boolean {
  return type !== "word" && /^(?:aes|sha|rsa|tls|oauth|saml|[rhe]s|ed)[-v]?\d/.test(word);
}

function isProperName(token: Token): boolean {
  return isCapitalized(token) && isProductName(token.word);
}

// Addresses

/** A street's name with the house number and the place names around it. It needs a number, or capitals on every word. */
export const selectAddress: Selector = (window) => {
  const address = expandAddress(window);
  const hasNumber = address.some((token) => hasDigit(token) || isHouseNumber(token));
  return hasNumber || (address.length > 1 && address.every(isCapitalized)) ? address : [];
};

/** The same for a keyword that has other meanings. A name must stand between it and a house number on the given side. */
export function createStreetSelector(side: "before" | "after"): Selector {
  return (window) => {
    const [keyword] = window.trigger;
    const tokens = side === "before" ? window.before.toReversed() : window.after;
    const numberIndex = tokens.slice(0, 4).findIndex(isHouseNumber);
    if (!keyword || (numberIndex < 0 && (side === "after" || !isCapitalized(keyword)))) return [];
    const address = expandAddress(window);
    // "Church Lane, Thornbury" has no house number, and in "8 place Bellecour, Lyon" the name follows.
    if (numberIndex < 0 || (numberIndex === 0 && side === "before"))
      return hasComma(address) && address.some(isTown) ? address : [];

    const names = [...tokens.slice(0, numberIndex), ...(side === "after" ? window.trigger.filter(isUnlisted) : [])];
    if (names.some(isEnglishGrammar)) return [];
    if (/^(?:lane|ln|st|rd)$/.test(keyword.word)) return address;
    // English capitalizes all of a street's name or none of it, which "10 Kestrel row locks" does not.
    const hasMixedCase =
      (side === "before" || isEnglish(window)) && !isCapitalized(keyword) && names.some(isCapitalized);
    return !hasMixedCase && names.some((token) => isPlaceName(token) && !isAddressPart(token.word)) ? address : [];
  };
}

/** An address with no keyword: at least four numbers and place names in a row, with a comma between them. */
export const selectPostalAddress: Selector = (window) => {
  if (![window.before.at(-1), window.after[0]].some((token) => token && isCapitalized(token))) return [];
  const address = expandAddress(window);
  const partCount = address.filter((token) => isCapitalized(token) || /^\W?\d/.test(token.text)).length;
  return address.filter(isTown).length >= 2 && partCount >= 4 && hasComma(address) ? address : [];
};

/** The place names beside a phrase such as "lives at" or a unit such as "Flat 302", if there is a number or a comma. */
export const selectIntroducedAddress: Selector = (window) =>
  [
    expandAddress({ ...window, trigger: [], after: [] }).toReversed(),
    expandAddress({ ...window, trigger: [], before: [] }),
  ].flatMap((address) =>
    address.length >= 3 && address.some(isTown) && (address.some(isHouseNumber) || hasComma(address)) ? address : [],
  );

function expandAddress({ before, trigger, after }: TokenWindow): Token[] {
  const expand = (tokens: Token[], isBoundary: (token: Token, index: number) => boolean): Token[] => {
    // Any word between the keyword and a nearby house number is part of the street's name.
    const numberIndex = takeWhile(tokens.slice(0, 5), (token) => !isEnglishGrammar(token)).findIndex(isHouseNumber);
    const isPart = (token: Token, index: number): boolean =>
      index <= numberIndex ||
      hasDigit(token) ||
      isPlaceName(token) ||
      (/^(?:in|a|en|em)$/.test(token.word) && tokens === after && isTown(after[index + 1]));
    return takeWhile(tokens, (token, index) => !isBoundary(token, index) && isPart(token, index));
  };
  return [
    ...expand(before.toReversed(), endsSentence),
    ...trigger,
    ...expand(after, (_, index) => endsSentence(after[index - 1])),
  ];
}

function isPlaceName(token: Token): boolean {
  if (isAddressPart(token.word) || /^[A-Z]$/.test(token.text)) return true;
  return (
    token.type === "word" &&
    !isProductName(token.word) &&
    !isEnglishGrammar(token) &&
    (isCapitalized(token) || (isUnlisted(token) && !isFunctionWord(token.word)))
  );
}

function isTown(token: Token | undefined): boolean {
  return token?.type === "word" && isCapitalized(token) && isUnlisted(token);
}

/** Capitals make a function word part of an address, as in "9 The Green" and "Gary, IN". */
function isEnglishGrammar({ word, text }: Token): boolean {
  return isEnglishFunctionWord(word) && !isAddressPart(word) && !/^(?:[A-Z]{2}|[A-H]|The)$/.test(text);
}

function isHouseNumber({ text, word }: Token): boolean {
  const isSpelt = word !== "one" && word.split("-").every(isCardinal);
  return isSpelt || /^(?:[Nn][or]\W{0,2}|#)?\d{1,5}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?){0,2}$/.test(text);
}

function hasComma(tokens: Token[]): boolean {
  return tokens.slice(0, -1).some(({ rawText }) => rawText.endsWith(","));
}

// Dates

/** The numbers and months in the window, unless there is only one short number, as in "born less than 18 years ago". */
export const selectDateParts: Selector = (window) => {
  const parts = selectAll(window).filter(
    ({ text, word }, index, tokens) =>
      /^\W?\d|^[年月日년월일]/.test(text) ||
      // A month in any language stands between its day and its year.
      (/^\d\d?$/.test(tokens[index - 1]?.text ?? "") && /^\d{4}$/.test(tokens[index + 1]?.text ?? "")) ||
      isMonth(word) ||
      word.split("-").every((part) => isCardinal(part) || isOrdinal(part)),
  );
  return parts.length > 1 || parts.some(({ text }) => /\d{4}/.test(text)) ? parts : [];
};

/** A date around a year, if it names its month. */
export const selectFullDate: Selector = (window) =>
  [...window.before.slice(-3), ...window.after.slice(0, 3)].some(
    ({ word, text }) => isMonth(word) || isMonth(text.charAt(0)),
  )
    ? selectDateParts(window)
    : [];

// Tokens

function isEnglish(window: TokenWindow): boolean {
  return selectAll(window).some(({ word }) => isOnlyEnglish(word));
}

function isUnspaced({ text }: Token): boolean {
  return IS_UNSPACED.test(text);
}

function isQuoted(token: Token | undefined): boolean {
  return /^\s?["'“‘«„「『]/.test(token?.rawText ?? "");
}

function isCapitalized({ text }: Token): boolean {
  return text.charAt(0) !== text.charAt(0).toLowerCase();
}

function hasDigit({ text }: Token): boolean {
  return /\d/.test(text);
}

/** A full stop after a short word or a number is taken for an abbreviation's. */
function endsSentence(token: Token | undefined): boolean {
  return token !== undefined && /[!?。！？]$|[^\s.]{5}\.$/.test(token.rawText);
}

/** The tokens up to the first punctuation mark or line break. */
function takeClause(tokens: Token[]): Token[] {
  return takeWhile(tokens, (token, index) => {
    const previous = tokens[index - 1];
    return (
      !previous ||
      (previous.lineIndex === token.lineIndex && !/[.,;:!?)"'”’»،؟।。、，！？：；）」』]$/.test(previous.rawText))
    );
  });
}

function takeWhile(tokens: Token[], predicate: (token: Token, index: number) => boolean): Token[] {
  const end = tokens.findIndex((token, index) => !predicate(token, index));
  return end < 0 ? tokens : tokens.slice(0, end);
}

function dropWhile(tokens: Token[], predicate: (token: Token) => boolean): Token[] {
  return tokens.slice(takeWhile(tokens, predicate).length);
}
