// Finds the providers that a URL, a prompt or a web search refers to.
// The tables are JSON because tsx takes about three times as long to load a module, and this runs on every prompt.
import catalog from "./catalog.json" with { type: "json" };
import table from "./mention_rules.json" with { type: "json" };
import type { Grammar, Keywords, MentionRule, Provider, Scope } from "./types.ts";

const providers = catalog.providers as Provider[];
/** The first rule that matches decides. If none matches, there is no reminder. */
const rules = table.rules as unknown as MentionRule[];
const grammar: Grammar = table.grammar;

/** A provider's name, with the lower-case text of its sentence on either side. */
interface Mention {
  provider: Provider;
  before: string;
  after: string;
}

interface Span {
  start: number;
  end: number;
}

type Name = Span & { provider: Provider; isHomonym: boolean };

interface UrlMatch {
  provider: Provider;
  /** "home page" is the root of a provider's main domain. */
  target: "app" | "api" | "home page";
}

/** A request is at the start or the end of a long text. The middle is a document, and is not read. */
const EDGE_LENGTH = 250;
/** In a longer prompt, a link to a post or a profile is mostly a citation or content for a page. */
const MAX_SOCIAL_PROMPT_LENGTH = 80;

/** A URL, an e-mail address, a path or a dotted identifier. A name inside one is not a mention. */
const ADDRESS =
  /(?<![\w~:+-])(?:@?[a-z]{2,9}:\/\/[^\s<>"')\u0080-\uffff]+|[\w~:+-]*(?:(?:[/\\]{1,3}\.{0,2}|[@.])[\w~:+%#?=&-]+)+|[\w-]+\/)/gi;
const SENTENCE_END = /[.?!;](?:\s|$)|[\n。？！；]|\bthen\b/;
/** A character of a script that separates words with spaces: Latin, Greek or Cyrillic. */
const WORD_CHARACTER = /[\w\u00c0-\u052f\u1e00-\u1eff]/;
const LATIN_CHARACTER = /[\w\u00c0-\u024f\u1e00-\u1eff]/;

/** Replaces ticket keys and numbers (ENG-12, #34, Jira 3968) before the rules are applied. */
const TICKET_PLACEHOLDER = "ticketkey";

/** Subdomains and first path segments of public documentation, for which a connected account is of no use. */
const DOCUMENTATION_SUBDOMAINS =
  "doc docs developer developers dev help support learn status blog community about legal".split(" ");
const DOCUMENTATION_PATHS = [
  "doc",
  "docs",
  "documentation",
  "developer",
  "developers",
  "dev",
  "help",
  "hc",
  "support",
  "blog",
  "pricing",
  "legal",
  "changelog",
  "features",
  "guide",
  "guides",
  "reference",
  "intl",
  "wiki",
  "watch",
  "shorts",
];
const DOCUMENTATION_HOSTS = ["api.slack.com"];

/** The pages of a code host that need an account. The others serve source code and git transport. */
const CODE_HOST_WORK_PATH =
  /^\/(?:(?:[^/]+\/[^/]+\/|.*\/-\/)?(?:issues|pulls?|discussions|projects|merge_requests|pipelines|jobs)|[^/]+\/[^/]+\/actions)(?:\/|$)/;

const MAX_URL_LENGTH = 2000;

/** Finds the provider of `text`, a URL with or without a scheme. The longest matching pattern wins. */
export function matchProviderUrl(text: string): UrlMatch | undefined {
  const url = URL.parse(
    text
      .slice(0, MAX_URL_LENGTH)
      .trim()
      .replace(/^(?!https?:\/\/)/i, "https://"),
  );
  if (!url) return;
  const host = url.hostname.replace(/^www\.|\.$/g, "");
  // API versions, account ids and user ids do not identify a provider.
  const path = url.pathname
    .toLowerCase()
    .replace(/^\/(?:v[\d.]+|beta)(?:\/\d+)?(?=\/)/, "")
    .replace(/^\/users\/[^/]+/, "/me");
  const domain = host.split(".").slice(-2).join(".");
  const isMatch = (pattern: string): boolean => {
    if (!pattern.includes(domain) && !pattern.startsWith("*/")) return false;
    const [hostPattern = ""] = pattern.split("/", 1);
    const matchesHost = hostPattern.startsWith("*")
      ? host.endsWith(hostPattern.slice(1)) && !DOCUMENTATION_SUBDOMAINS.some((label) => host.startsWith(`${label}.`))
      : host === hostPattern;
    return matchesHost && path.startsWith(pattern.slice(hostPattern.length));
  };
  const [best] = providers
    .filter(({ appUrls, apiUrls }) => appUrls.some(isMatch) || apiUrls?.some(isMatch))
    .flatMap((provider) =>
      provider.appUrls
        .concat(provider.apiUrls ?? [])
        .filter(isMatch)
        .map((pattern) => ({ provider, pattern })),
    )
    .sort((left, right) => right.pattern.length - left.pattern.length);
  if (!best || isDocumentation(host, path)) return;

  const { provider, pattern } = best;
  if (provider.apiUrls?.includes(pattern)) return { provider, target: "api" };
  if (provider.category === "code host" && !CODE_HOST_WORK_PATH.test(path)) return;
  return { provider, target: path === "/" && host === domain ? "home page" : "app" };
}

function isDocumentation(host: string, path: string): boolean {
  const [, firstSegment = ""] = path.replace(/^\/[a-z]{2}(?:-[a-z]{2})?(?=\/)/, "").split("/");
  return DOCUMENTATION_HOSTS.includes(host) || DOCUMENTATION_PATHS.includes(firstSegment);
}

/** Returns the providers that `prompt` links to, or names in a way that a rule accepts. */
export function findProvidersInPrompt(prompt: string): Provider[] {
  const { text, linkedProviders } = extractLinks(prompt);
  const requested = findMentions(text).filter((mention) => findMatchingRule(mention)?.verdict === "remind");
  return [...linkedProviders, ...requested.map(({ provider }) => provider)];
}

/** Returns the providers that `query` links to or names. A code host counts only where it would in a prompt. */
export function findProvidersInSearch(query: string): Provider[] {
  const { text, linkedProviders } = extractLinks(query);
  const named = findMentions(text).filter(
    (mention) => mention.provider.category !== "code host" || findMatchingRule(mention)?.verdict === "remind",
  );
  return [...linkedProviders, ...named.map(({ provider }) => provider)];
}

/** Returns the rule that decides on a mention, if any does. */
export function findMatchingRule(mention: Mention): MentionRule | undefined {
  const { category } = mention.provider;
  const hasRole = { location: isLocation, owner: isRecordOwner };
  return rules.find(({ keywords, scopes, categories, subjects, roles }) => {
    if (categories && !categories.includes(category)) return false;
    if (subjects && !hasKeywordInScope(mention, subjects, "near")) return false;
    // A code host is the location of every clone and push.
    if (roles && (category === "code host" || !roles.some((role) => hasRole[role](mention)))) return false;
    return scopes.some((scope) => hasKeywordInScope(mention, keywords, scope));
  });
}

/** Returns the edges of `input` with placeholders for addresses, and the providers whose apps they link to. */
function extractLinks(input: string): { text: string; linkedProviders: Provider[] } {
  const linkedProviders: Provider[] = [];
  const text = truncateMiddle(input)
    .replaceAll("site:", " ")
    .replace(ADDRESS, (address) => {
      // "Slack/Teams" is a list of names, and "Monday.com" is a name.
      if (address.replace(/[:?]$/, "").split("/").every(isProviderName)) return address;
      const url = address.replace(/^@|[.,:;!?]+$/g, "");
      const match = /^https?:|^[\w.-]+\.[a-z]{2,4}\//i.test(url) ? matchProviderUrl(url) : undefined;
      if (match?.target === "app") linkedProviders.push(match.provider);
      return " _ ";
    });
  const isShort = text.length <= MAX_SOCIAL_PROMPT_LENGTH;
  return { text, linkedProviders: linkedProviders.filter(({ category }) => isShort || category !== "social") };
}

/** A word or a URL that starts within the first `EDGE_LENGTH` characters is not cut. */
function truncateMiddle(text: string): string {
  if (text.length <= 2 * EDGE_LENGTH) return text;
  const [wordEnd = ""] = /^[!-~]*/.exec(text.slice(EDGE_LENGTH, 2 * EDGE_LENGTH)) ?? [];
  return `${text.slice(0, EDGE_LENGTH)}${wordEnd}\n${text.slice(-EDGE_LENGTH).replace(/^[!-~]+/, "")}`;
}

function isProviderName(word: string): boolean {
  const lowerCase = word.toLowerCase();
  return providers.some((provider) => [provider.homonym?.toLowerCase(), ...getSpellings(provider)].includes(lowerCase));
}

/** Returns the lower-case spellings that need no context. */
function getSpellings({ name, aliases = [], homonym }: Provider): string[] {
  return name.toLowerCase() === homonym?.toLowerCase() ? aliases : aliases.concat(name.toLowerCase());
}

/** Finds the spellings of providers in the lower-case `text`, in order, without those inside a longer name or an idiom. */
function findNames(text: string): Name[] {
  const names: Name[] = [];
  const addNames = (provider: Provider, spelling: string, isHomonym: boolean): void => {
    if (text.includes(spelling))
      names.push(...findKeyword(text, spelling).map((span) => ({ ...span, provider, isHomonym })));
    if (spelling.includes(" ")) addNames(provider, spelling.replaceAll(" ", ""), isHomonym);
  };
  for (const provider of providers) {
    for (const spelling of getSpellings(provider)) addNames(provider, spelling, false);
    if (provider.homonym) addNames(provider, provider.homonym.toLowerCase(), true);
  }
  const isInside = (inner: Span, outer: Span): boolean =>
    outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start;
  return names
    .filter((name) => {
      const idioms = name.provider.idioms?.flatMap((idiom) => findNoun(text, idiom)) ?? [];
      // "non-linear" and "stripe(" are not names.
      const isCompound = /\w-$/.test(text.slice(0, name.start)) || /^[(=]/.test(text.slice(name.end));
      return !isCompound && ![...names, ...idioms].some((span) => isInside(name, span));
    })
    .sort((left, right) => left.start - right.start);
}

/** Finds each use of a provider's name as the product. */
export function findMentions(input: string): Mention[] {
  // The lower case of "İ" is longer, which would shift the indexes. Quotes and emphasis would hide adjacent keywords.
  const original = input
    .replaceAll("İ", "I")
    .replaceAll("’", "'")
    .replace(/[*`"“”]/g, "");
  const text = original.toLowerCase();
  // The names of a list ("Slack and Discord") share the text around the list.
  const lists: Name[][] = [];
  for (const name of findNames(text)) {
    const list = lists.at(-1);
    if (list && /^,? ?(?:and|or|[&/,、]) ?$/.test(text.slice(list.at(-1)?.end, name.start))) list.push(name);
    else lists.push([name]);
  }
  return lists.flatMap((list) => {
    const before = markTickets(original.slice(0, list[0]?.start).replace(/\($/, "").split(SENTENCE_END).at(-1) ?? "");
    const after = markTickets(original.slice(list.at(-1)?.end).split(SENTENCE_END, 1)[0] ?? "");
    return list.flatMap(({ provider, isHomonym, start, end }) => {
      const mention = { provider, before: before.toLowerCase(), after: after.toLowerCase() };
      return !isHomonym || isProduct(mention, original.slice(start, end), after) ? [mention] : [];
    });
  });
}

/** Replaces ticket keys with their placeholder. An "issue with" something is a fault, not a ticket, and is removed. */
function markTickets(text: string): string {
  return text
    .replace(/\b[A-Z]{2,10}-\d+\b|#\d+\b|^ \d{3,}\b/g, ` ${TICKET_PLACEHOLDER}`)
    .replace(/\bissues? with\b/gi, "with");
}

/** Whether a homonym, written as `word` before `originalAfter`, is the product: "in Linear", but not "in linear time". */
function isProduct(mention: Mention, word: string, originalAfter: string): boolean {
  const { provider, before, after } = mention;
  const isCapitalized = /^[A-Z]/.test(word);
  const needsCapital = /^[A-Z]/.test(provider.homonym ?? "");
  if (needsCapital && !isCapitalized) return false;
  const [nextWord = ""] = after.trim().split(" ", 1);
  if (hasKeyword(nextWord, grammar.recordNouns) || hasKeyword(nextWord, grammar.productNouns)) return true;
  // A capital inside a sentence marks a name, unless the next word has one too: "Linear Algebra".
  if (isCapitalized && !needsCapital && before.trim() && !/^(?: [A-Z][a-z]|-)/.test(originalAfter)) return true;
  // "Set the easing to linear" and "open the zoom" use the word.
  if (!isCapitalized && /\b(?:to|the|an?) $/.test(before)) return false;
  return isLocation(mention) && !/^[ -]?[a-z]/.test(getNounPhraseRest(after));
}

function isLocation({ before, after }: Mention): boolean {
  if (splitKeywords(grammar.locationSuffixes).some((suffix) => findKeyword(after.trimStart(), suffix)[0]?.start === 0))
    return true;
  // In "to the Slack notifier", the location is the notifier.
  const rest = getNounPhraseRest(after);
  if (/\b(?:the|an?) $/.test(before) && rest && !hasKeyword(rest, grammar.recordNouns)) return false;
  return endsWithKeyword(removeDeterminer(before), grammar.locationPrefixes);
}

function isRecordOwner({ provider, before, after }: Mention): boolean {
  // "The Google Sheet" is a record itself.
  if (hasKeyword(provider.name.toLowerCase(), grammar.recordNouns) && removeDeterminer(before) !== before) return true;
  const previousWords = before.replace(/ (?:de|du|do|da|di|of|with) $/, "");
  return (
    hasKeyword(getNounPhraseRest(after), grammar.recordNouns) ||
    endsWithKeyword(previousWords, grammar.recordNouns, findNoun)
  );
}

/** Returns the two words after a name, or fewer if punctuation or a function word comes first. */
function getNounPhraseRest(after: string): string {
  const [phrase = ""] = /^(?:'s)?(?:[ -]?[^\s,:()"，、-]{1,14}){0,2}/.exec(after) ?? [];
  const words = phrase.split(" ");
  const functionWords = splitKeywords(grammar.functionWords);
  const endIndex = words.findIndex((word) => functionWords.includes(word));
  return endIndex < 0 ? phrase : words.slice(0, endIndex).join(" ");
}

function removeDeterminer(before: string): string {
  const words = before.split(" ");
  const index = words.findLastIndex((word) => splitKeywords(grammar.determiners).includes(word));
  const isAdjacent = index >= 0 && index >= words.length - 3 && !endsWithKeyword(before, grammar.locationPrefixes);
  return isAdjacent ? [...words.slice(0, index), ""].join(" ") : before;
}

function hasKeywordInScope({ before, after }: Mention, keywords: Keywords, scope: Scope): boolean {
  const sentence = `${before} ${after}`;
  const { english = "", ...otherLanguages } = keywords;
  switch (scope) {
    case "opening": {
      // The request follows the name in "In Notion, find…" and "It is in Notion, read…".
      const text = /(?:^|\b(?:is|are) )[io]n $/.test(removeDeterminer(before.trimStart())) ? sentence : before;
      const opensClause = (keyword: string): boolean =>
        findKeyword(text, keyword).some(({ start }) => isClauseStart(text.slice(0, start)));
      return splitKeywords({ english }).some(opensClause) || hasKeyword(sentence, otherLanguages);
    }
    case "before":
      return hasKeyword(before, { english }) || hasKeyword(sentence, otherLanguages);
    case "previous":
      return endsWithKeyword(before, keywords);
    case "next":
      return hasKeyword(getNounPhraseRest(after), keywords);
    case "near":
      return hasKeyword([...before.trim().split(" ").slice(-4), ...after.trim().split(" ", 4)].join(" "), keywords);
    case "sentence":
      return hasKeyword(sentence, keywords);
  }
}

function isClauseStart(precedingText: string): boolean {
  return /(?:^|[^\w\s'])\s*$/.test(precedingText) || endsWithKeyword(precedingText, grammar.clauseOpeners);
}

// Keywords are found by string search: compiling them into patterns would cost more than the rest of the hook.

function hasKeyword(text: string, keywords: Keywords): boolean {
  return splitKeywords(keywords).some((keyword) => findNoun(text, keyword).length > 0);
}

function endsWithKeyword(text: string, keywords: Keywords, findSpans = findKeyword): boolean {
  const trimmed = text.trimEnd();
  return splitKeywords(keywords).some((keyword) => findSpans(trimmed, keyword).at(-1)?.end === trimmed.length);
}

const keywordCache = new Map<string, string[]>();

export function splitKeywords(keywords: Keywords): string[] {
  return keywordCache.getOrInsertComputed(Object.values(keywords).join(), (list) => list.split(/,\s*/).filter(Boolean));
}

/** Finds `keyword` in the singular or the plural. */
function findNoun(text: string, keyword: string): Span[] {
  return text.includes(keyword) ? [...findKeyword(text, keyword), ...findKeyword(text, `${keyword}s`)] : [];
}

/** Finds `keyword` at the start of a word and, if it ends in Latin script, at the end of one. */
function findKeyword(text: string, keyword: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(keyword); start >= 0; start = text.indexOf(keyword, start + 1)) {
    const end = start + keyword.length;
    const startsInWord = WORD_CHARACTER.test(text.charAt(start - 1)) && WORD_CHARACTER.test(text.charAt(start));
    const endsInWord = LATIN_CHARACTER.test(text.charAt(end - 1)) && LATIN_CHARACTER.test(text.charAt(end));
    if (!startsInWord && !endsInWord) spans.push({ start, end });
  }
  return spans;
}
