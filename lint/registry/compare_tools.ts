import { isDeepStrictEqual } from "node:util";
import type { Tool } from "./registry.ts";
import { getVariants, type Schema, type Variant } from "./schema.ts";

export interface Change {
  tool: string;
  kind: "added" | "removed" | "changed";
  /** The differences that can make a previously valid call fail. */
  breaks: string[];
  /** The other differences. */
  notes: string[];
}

/** Lists the tools that differ between two registries. The order of tools and of keys does not count. */
export function compareTools(before: Tool[], after: Tool[]): Change[] {
  const [old, current] = [indexByName(before), indexByName(after)];
  return [...new Set([...old.keys(), ...current.keys()])].sort().flatMap((tool): Change[] => {
    const [oldTool, newTool] = [old.get(tool), current.get(tool)];
    if (!oldTool) return [{ tool, kind: "added", breaks: [], notes: [] }];
    if (!newTool) return [{ tool, kind: "removed", breaks: ["the tool is gone"], notes: [] }];
    // A recording with only the name has nothing else to compare.
    if (oldTool.inputSchema === undefined) return [];
    const keys = Object.keys({ ...oldTool, ...newTool }).filter(
      (key) => !isDeepStrictEqual(oldTool[key], newTool[key]),
    );
    if (keys.length === 0) return [];
    const { breaks, notes } = compareSchemas(oldTool.inputSchema, newTool.inputSchema);
    const unexplained = keys.filter((key) => key !== "inputSchema" || breaks.length + notes.length === 0);
    const others = unexplained.map((key) => `new ${key === "inputSchema" ? "wording or limits of arguments" : key}`);
    return [{ tool, kind: "changed", breaks, notes: [...notes, ...others] }];
  });
}

/** Walks two schemas side by side. Each pair is visited once, so definitions may refer to each other. */
function compareSchemas(oldRoot: Schema, newRoot: Schema): Pick<Change, "breaks" | "notes"> {
  const [breaks, notes]: [string[], string[]] = [[], []];
  const visited = new Map<Schema, Set<Schema>>();
  const queue = [{ path: "", oldSchema: oldRoot, newSchema: newRoot }];
  for (const { path, oldSchema, newSchema } of queue) {
    if (visited.get(oldSchema)?.has(newSchema)) continue;
    visited.getOrInsert(oldSchema, new Set()).add(newSchema);
    const [old, current] = [getVariants(oldSchema, oldRoot), getVariants(newSchema, newRoot)];
    if (path) {
      breaks.push(...subtractVariants(old, current).map((lost) => `"${path}" no longer takes ${lost}`));
      notes.push(...subtractVariants(current, old).map((gained) => `"${path}" now takes ${gained}`));
    }

    const [oldFields, newFields] = [getFields(old), getFields(current)];
    for (const name of new Set([...oldFields.keys(), ...newFields.keys()])) {
      const [from, to, fieldPath] = [oldFields.get(name), newFields.get(name), path ? `${path}.${name}` : name];
      if (!to) breaks.push(`"${fieldPath}" is gone`);
      else if (to.isRequired && !from?.isRequired) breaks.push(`"${fieldPath}" is now required`);
      else if (!from) notes.push(`"${fieldPath}" is new`);
      else if (from.isRequired && !to.isRequired) notes.push(`"${fieldPath}" is now optional`);
      if (from && to) queue.push({ path: fieldPath, oldSchema: from.schema, newSchema: to.schema });
    }
    const [oldItems, newItems] = [old, current].map((variants) => variants.find(({ items }) => items)?.items);
    if (oldItems && newItems) queue.push({ path: `${path}[]`, oldSchema: oldItems, newSchema: newItems });
  }
  return { breaks, notes };
}

/** Returns the types and values that `left` allows and `right` does not. */
function subtractVariants(left: Variant[], right: Variant[]): string[] {
  const listTypes = (variants: Variant[]): string[] => [
    ...new Set(variants.flatMap((variant) => variant.types ?? "anything")),
  ];
  const listValues = (variants: Variant[]): string[] | undefined => {
    const lists = variants.filter((variant) => String(variant.types) !== "null").map((variant) => variant.values);
    return lists.includes(undefined) ? undefined : lists.flat().map((value) => JSON.stringify(value));
  };
  const isAllowed = (type: string): boolean =>
    listTypes(right).some((other) => [type, "anything", type === "integer" && "number"].includes(other));
  const allowedValues = listValues(right);
  const lostValues = allowedValues
    ? (listValues(left)?.filter((value) => !allowedValues.includes(value)) ?? ["any value"])
    : [];
  return [...listTypes(left).filter((type) => !isAllowed(type)), ...lostValues];
}

function getFields(variants: Variant[]): Map<string, { schema: Schema; isRequired: boolean }> {
  const objects = variants.filter(({ properties }) => properties);
  const isRequired = (name: string): boolean => objects.every(({ required }) => required.includes(name));
  const fields = objects.flatMap(({ properties = [] }) => [...properties]);
  return new Map(fields.map(([name, schema]) => [name, { schema, isRequired: isRequired(name) }]));
}

function indexByName(tools: Tool[]): Map<string, Tool> {
  return new Map(tools.map((tool) => [tool.name, tool]));
}
