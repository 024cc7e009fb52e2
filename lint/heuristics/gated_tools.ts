import { isRouterSchema } from "../registry/schema.ts";
import { type Context, getSourcesWithTools } from "../resolve/context.ts";
import { createSimilarityRater, SIMILARITY } from "./similarity.ts";

/**
 * A pass that marks the unknown tools that a server may still provide: with an account, with a flag, or as a router's
 * command. The files of such a feature repeat its names and name no listed tool. A typo or a renamed tool resembles a
 * listed one, or occurs among them. A router's commands resemble its server's tools, so beside a router an unqualified name
 * is an error only as a typo or in "the x tool".
 */
export function markGatedTools(context: Context): void {
  const { references, tools } = context;
  const unknownNames = new Set(references.filter(({ isUnknownTool }) => isUnknownTool).map(({ name }) => name));
  if (unknownNames.size === 0) return;
  const sourcesWithTools = getSourcesWithTools(context);
  // A plugin that names no listed tool at all is out of date.
  if (sourcesWithTools.size === 0) return;

  const rateSimilarity = createSimilarityRater(context.servers);
  const hasRouter = [...tools.values()].flat().some(({ inputSchema }) => isRouterSchema(inputSchema));
  const occurrences = references.filter(({ name, usage }) => unknownNames.has(name) && usage !== "negated");
  for (const [name, group] of Map.groupBy(occurrences, (reference) => reference.name)) {
    const { level, closestMatch } = rateSimilarity(name);
    const isSeparate = hasRouter || group.every(({ source }) => !sourcesWithTools.has(source));
    const isGated = !closestMatch && level < SIMILARITY.family && group.length > 1 && isSeparate;
    const mayBeCommand = hasRouter && level < SIMILARITY.close;
    for (const reference of group)
      reference.mayBeGated = isGated || (mayBeCommand && !reference.server && reference.usage !== "named");
  }
}
