import { findClosestMatch } from "../../hooks/lib/text.ts";
import { memoize } from "../memoize.ts";
import { getToolIndex, type Server } from "../resolve/server.ts";

/** How similar an unlisted name is to a server's tools, in ascending order. */
export const SIMILARITY = {
  /** Its separator is one that no tool uses, and is not the underscore. */
  foreign: -1,
  none: 0,
  /** It has the separator that the tools use, if they use any. */
  style: 1,
  /** It also has a tool's first word, or a verb and a tool's noun. Or it is a one-word tool with another first letter. */
  family: 2,
  /** It has a one-word tool's first letter and is one edit from it, as an ordinary word may be. */
  close: 3,
  /** It is a tool's name with a typo, with other separators, or without the server's namespace. */
  near: 4,
} as const;

export interface Similarity {
  level: (typeof SIMILARITY)[keyof typeof SIMILARITY];
  /** The tool to suggest. */
  closestMatch?: string;
}

/** The usual first words of tool names, other than the server's name. */
export const VERBS = new Set(
  `add analyse analyze archive cancel check clear close copy create delete describe edit execute export fetch find
  generate get import list move open purge query read remove rename run save search send set start stop update validate
  view write`.split(/\s+/),
);

/** Returns a function that rates how similar a name is to the tools of `servers`. */
export function createSimilarityRater(servers: Server[]): (name: string) => Similarity {
  const tools = servers.flatMap((server) => [...getToolIndex(server).keys()]);
  const toolsByShortName = new Map(servers.flatMap(listShortNames));
  const separators = new Set(tools.flatMap((tool) => getSeparator(tool) ?? []));
  const leadingWords = new Set(tools.map(getLeadingWord));
  const nouns = new Set(tools.flatMap(listNouns));
  const hasCamelCase = tools.some((tool) => /[a-z][A-Z]/.test(tool));
  const toolsBySnakeCase = new Map(tools.map((tool) => [toSnakeCase(tool), tool]));
  const findSuggestion = createSuggester(tools);

  return memoize((name: string): Similarity => {
    const snakeCase = toSnakeCase(name);
    const nearest = findClosestMatch(name, tools, getMaxTypoEdits(name)) ?? toolsBySnakeCase.get(snakeCase);
    if (nearest && isTypo(name, nearest)) return { level: SIMILARITY.near, closestMatch: nearest };
    // A server that renames its tools often prepends its own name, or merges several into one with a shorter name.
    const renamed =
      toolsByShortName.get(snakeCase) ??
      toolsBySnakeCase.entries().find(([tool]) => tool.includes("_") && snakeCase.startsWith(`${tool}_`))?.[1];
    const [separator, [firstWord = "", secondWord]] = [getSeparator(name), splitWords(name)];
    const isInFamily =
      leadingWords.has(getLeadingWord(name)) ||
      (VERBS.has(firstWord) && listNouns(name).some((noun) => nouns.has(noun)));
    const hasStyle = separator !== undefined && (separators.size === 0 || separators.has(separator));
    const isNearWord = nearest !== undefined && /^[a-z]+$/.test(name);
    const conditions: [Similarity["level"], boolean][] = [
      [SIMILARITY.near, hasStyle && toolsByShortName.has(snakeCase)],
      [SIMILARITY.close, isNearWord && name[0] === nearest[0] && toSingular(name) !== toSingular(nearest)],
      [SIMILARITY.family, hasStyle ? isInFamily : isNearWord && nearest.length === name.length],
      [SIMILARITY.style, hasStyle],
      [
        SIMILARITY.none,
        !secondWord || separator === "_" || (!separator && (hasCamelCase || toolsBySnakeCase.has(snakeCase))),
      ],
    ];
    return {
      level: conditions.find(([, isMet]) => isMet)?.[0] ?? SIMILARITY.foreign,
      // Most names are never reported, so the suggestion is computed on demand.
      get closestMatch() {
        return renamed ?? findSuggestion(name);
      },
    };
  });
}

/** Pairs each tool with its name after the namespace: a first word that is the server's name, or that most tools have. */
function listShortNames(server: Server): [shortName: string, tool: string][] {
  const tools = [...getToolIndex(server).keys()];
  return [...Map.groupBy(tools, (tool) => splitWords(tool)[0] ?? "")].flatMap(([firstWord, group]) => {
    const isMajority = group.length > 1 && group.length > tools.length / 2 && !VERBS.has(firstWord);
    if (!isMajority && !splitWords(server.name).includes(firstWord)) return [];
    return group.map((tool): [string, string] => [toSnakeCase(tool).replace(/^[^_]*_+/, ""), tool]);
  });
}

/** Suggests the shortest tool that has every word of a name and at most as many more, or else the closest one that shares a noun with it. */
function createSuggester(tools: string[]): (name: string) => string | undefined {
  const candidates = tools
    .map((tool) => ({ tool, words: new Set(splitWords(tool).map(toSingular)) }))
    .sort((a, b) => a.words.size - b.words.size);
  return memoize((name: string) => {
    const words = new Set(splitWords(name).map(toSingular));
    const superset = candidates.find(
      (candidate) => words.isSubsetOf(candidate.words) && 2 * words.size >= candidate.words.size,
    );
    const nouns = words.difference(VERBS);
    const related = candidates.filter((candidate) => !nouns.isDisjointFrom(candidate.words)).map(({ tool }) => tool);
    return superset?.tool ?? findClosestMatch(name, related) ?? findClosestMatch(name, tools, 3);
  });
}

/** Returns the only candidate that `name` is a typo or another letter case of, which `--fix` may substitute. */
export function findUnambiguousMatch(name: string, candidates: Iterable<string>): string | undefined {
  const snakeCase = toSnakeCase(name);
  const matches = [...candidates].filter(
    (candidate) => toSnakeCase(candidate) === snakeCase || findClosestMatch(name, [candidate], getMaxTypoEdits(name)),
  );
  const [match] = matches;
  // Another first letter or number may be another operation, as set_x is to get_x, unlock to lock, and x_v1 to x_v2.
  const getSignature = (text: string): string => text.toLowerCase().replace(/(?!^)\D/g, "");
  return matches.length === 1 && match && getSignature(match) === getSignature(name) ? match : undefined;
}

/**
 * Whether a name that is a few edits from `expected` is a typo of it. "kind" is no typo of "find". Nor is a class name, or
 * a snake-case name in camel case, which is how an SDK or a GraphQL schema spells the same operation.
 */
export function isTypo(name: string, expected: string): boolean {
  if (/^[A-Z]/.test(name) !== /^[A-Z]/.test(expected)) return false;
  if (/[A-Z]/.test(name) && !/[A-Z]/.test(expected)) return false;
  if (splitWords(expected).length > 1) return true;
  const sortLetters = (word: string): string => [...word].sort().join("");
  const isOtherWord =
    name.length === expected.length
      ? sortLetters(name) !== sortLetters(expected)
      : name.startsWith(expected) || expected.startsWith(name);
  return !isOtherWord && expected.length > 3 && name[0] === expected[0];
}

/** Returns a name's first word together with the separator after it. */
export function getLeadingWord(name: string): string | undefined {
  return /^[a-z][a-z\d]*[_-](?=[a-z\d])/.exec(name)?.[0];
}

export function splitWords(name: string): string[] {
  return name.split(/[_-]|(?<=[a-z\d])(?=[A-Z])/).map((word) => word.toLowerCase());
}

export function toSnakeCase(name: string): string {
  return splitWords(name).join("_");
}

/** Lists the words after the first that are long enough to be nouns, in the singular. */
export function listNouns(name: string): string[] {
  return splitWords(name)
    .slice(1)
    .filter((word) => word.length > 3)
    .map(toSingular);
}

export function toSingular(word: string): string {
  return word.replace(/s$/, "");
}

function getMaxTypoEdits(name: string): number {
  return name.length < 16 ? 1 : 2;
}

/** Camel case has no separator, since it does not distinguish a tool from ordinary JavaScript. */
function getSeparator(name: string): string | undefined {
  return getLeadingWord(name)?.at(-1);
}
