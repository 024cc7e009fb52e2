import { memoize } from "../memoize.ts";
import type { Context, Reference } from "../resolve/context.ts";
import { createSimilarityRater, SIMILARITY, toSnakeCase } from "./similarity.ts";

/** A list of values may have a few that are also tools' names. */
const MIN_TOOL_RATIO = 1 / 3;

/**
 * A pass that unmarks the unknown tools that may be values which no schema enumerates: a name in a list with few tools, and
 * the only name that lacks the server's namespace. A typo stays marked, and so does a name that any occurrence presents as a tool.
 */
export function unmarkArgumentValues({ references, servers, tools }: Context): void {
  const unknownNames = new Set(references.filter(({ isUnknownTool }) => isUnknownTool).map(({ name }) => name));
  if (unknownNames.size === 0) return;
  const rateSimilarity = createSimilarityRater(servers);
  const isToolList = memoize((names: Set<string>) => names.intersection(tools).size >= MIN_TOOL_RATIO * names.size);
  const isExplicit = ({ server, call, syntax, usage, siblings }: Reference): boolean =>
    !!(server || call || syntax === "tool" || (usage && usage !== "used" && usage !== "negated")) ||
    (!!siblings && isToolList(siblings));
  // An author who omits the namespace does so for several tools.
  const shortNames = [...unknownNames].filter((name) => {
    const { level, closestMatch = "" } = rateSimilarity(name);
    return level === SIMILARITY.near && toSnakeCase(closestMatch).endsWith(`_${toSnakeCase(name)}`);
  });

  const occurrences = references.filter(({ name }) => unknownNames.has(name));
  for (const [name, group] of Map.groupBy(occurrences, (reference) => reference.name)) {
    if (group.some(isExplicit)) continue;
    const mayBeValue =
      rateSimilarity(name).level < SIMILARITY.close
        ? group.some(({ siblings }) => siblings && siblings.size > 1)
        : shortNames.length === 1 && shortNames[0] === name && !group.some(({ usage }) => usage === "used");
    if (mayBeValue) for (const reference of group) reference.isUnknownTool = false;
  }
}
