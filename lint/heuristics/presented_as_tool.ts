import { memoize } from "../memoize.ts";
import { type Context, findUnlistedReferences, getSourcesWithTools, type Reference } from "../resolve/context.ts";
import { matchOtherMeanings } from "./other_meanings.ts";
import { findSourcesWithUnrecordedServers } from "./relevance.ts";
import { createSimilarityRater, SIMILARITY, type Similarity, splitWords } from "./similarity.ts";
import { annotateUsage } from "./usage.ts";

type RateSimilarity = (name: string) => Similarity;

/** The more explicitly a text presents a name as a tool, the less similar to a listed tool the name must be. */
const MIN_SIMILARITY = {
  named: SIMILARITY.none,
  called: SIMILARITY.style,
  listed: SIMILARITY.style,
  invoked: SIMILARITY.style,
  used: SIMILARITY.family,
  adjacent: SIMILARITY.close,
  plain: SIMILARITY.near,
  negated: Number.POSITIVE_INFINITY,
};

/** A pass that marks the unlisted names that the text presents as tools. */
export function markPresentedTools(context: Context): void {
  const unlisted = findUnlistedReferences(context);
  for (const reference of filterPresentedTools(context, unlisted)) reference.isUnknownTool = true;
}

/** A pass that marks every unlisted name that is called or is a near miss. Only ordinary code needs more evidence. */
export function markCalledTools(context: Context): void {
  const unlisted = findUnlistedReferences(context);
  const rateSimilarity = createSimilarityRater(context.servers);
  const hasCode = unlisted.some(({ syntax }) => syntax === "code");
  if (hasCode) annotateUsage(context);
  const presented = new Set(hasCode ? filterPresentedTools(context, unlisted) : []);
  for (const reference of unlisted) {
    const { name, syntax, call } = reference;
    reference.isUnknownTool =
      syntax === "tool" ||
      (call ? syntax === "identifier" : rateSimilarity(name).level === SIMILARITY.near) ||
      (syntax === "code" && presented.has(reference));
  }
}

function filterPresentedTools(context: Context, unlisted: Reference[]): Reference[] {
  const rateSimilarity = createSimilarityRater(context.servers);
  const classifyUsage = createUsageClassifier(context, rateSimilarity);
  const candidates = unlisted.filter(
    (reference) =>
      !reference.server && rateSimilarity(reference.name).level >= MIN_SIMILARITY[classifyUsage(reference)],
  );
  const hasOtherMeaning = candidates.length > 0 ? matchOtherMeanings(context, unlisted) : () => false;
  const presented = new Set([
    ...candidates.filter((reference) => !hasOtherMeaning(reference)),
    ...unlisted.filter(({ server }) => server),
  ]);
  // A multi-word name in the tools' family is probably a removed tool, and is then wrong at every occurrence. "Use x"
  // is too weak as the only evidence for that.
  const removedNames = new Set(
    presented
      .values()
      .filter(({ name, isWildcard, usage }) => !isWildcard && usage !== "used" && splitWords(name).length > 1)
      .map(({ name }) => name)
      .filter((name) => rateSimilarity(name).level >= SIMILARITY.family),
  );
  return unlisted.filter(
    (reference) => presented.has(reference) || (removedNames.has(reference.name) && reference.usage !== "negated"),
  );
}

/** Returns a function that classifies how a name is presented, by its own usage and by the names around it. */
function createUsageClassifier(
  context: Context,
  rateSimilarity: RateSimilarity,
): (reference: Reference) => keyof typeof MIN_SIMILARITY {
  const { references, tools, servers, knownNames } = context;
  const mentionedTools = new Set(references.filter(({ name }) => tools.has(name)).map(({ name }) => name));
  const sourcesWithTools = getSourcesWithTools(context);
  const sourcesWithUnrecordedServers = findSourcesWithUnrecordedServers(context);
  // A tool with a one-word name, such as "count", may be in a list as an ordinary word.
  const getWeight = (name: string): number => (tools.has(name) ? Math.min(1, splitWords(name).length / 2) : -1);
  const isMostlyTools = memoize(
    (names: Set<string>) => names.values().reduce((sum, name) => sum + getWeight(name), 0) > 0,
  );
  const includesTool = memoize((names: Set<string>) => !names.isDisjointFrom(tools));
  // Some authors write `server:tool`.
  const serverLabels = servers.map(({ name }) => `\`${name.toLowerCase()}:`);
  const hasServerLabel = (text: string, offset: number): boolean =>
    text[offset - 1] === ":" &&
    serverLabels.some((label) => text.slice(offset - label.length, offset).toLowerCase() === label);

  return ({ name, syntax, usage, call, siblings, source, offset }) => {
    if (usage === "negated") return usage;
    // Any program may have a one-word function. It is a tool only if it is given a tool's arguments.
    if (call && syntax !== "tool" && splitWords(name).length === 1) {
      return call.type === "object" && call.fields.some((field) => knownNames.has(field.name)) ? "adjacent" : "plain";
    }
    if (sourcesWithUnrecordedServers.has(source)) return "plain";
    if (usage === "named" || usage === "called") return usage;
    if (syntax === "tool" || hasServerLabel(source.text, offset)) return "called";
    if (siblings && isMostlyTools(siblings)) return "listed";
    // A file that names no tool is about something else, such as a library.
    if (usage && sourcesWithTools.has(source)) return usage;
    if (rateSimilarity(name).level !== SIMILARITY.close) return "plain";
    const isAdjacent =
      mentionedTools.has(rateSimilarity(name).closestMatch ?? "") || (siblings && includesTool(siblings));
    return isAdjacent ? "adjacent" : "plain";
  };
}
