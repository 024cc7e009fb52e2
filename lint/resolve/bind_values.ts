import type { Field, Value } from "../extract/parse_value.ts";
import { memoize } from "../memoize.ts";
import { getVariants, type Schema, type Variant } from "../registry/schema.ts";
import type { Binding, Context } from "./context.ts";
import { getToolIndex } from "./server.ts";

/** A string that describes a value, such as "…", "<id>", "asc|desc" or "1-5". */
const PLACEHOLDER = /^(?:…|\.\.\.|<.*>|\$\{?\w.*|\{.*\}|\[[\w .-]+\]|[^|]+\|.+|[\d.]+ ?[-–] ?[\d.]+)$/;

/** A pass that binds each call of a listed tool to its schema, or to the best match among tools of that name. */
export function bindCalls({ references, tools, bindings }: Context): void {
  // An input schema with no properties takes no arguments, unlike a nested object's.
  const getInputs = memoize((root: Schema) =>
    getVariants(root, root).map((variant) => ({
      root,
      variant: { ...variant, properties: variant.properties ?? new Map() },
    })),
  );
  for (const { source, name, offset, server, call } of references) {
    if (call?.type !== "object") continue;
    const candidates = server ? [getToolIndex(server).get(name)] : (tools.get(name) ?? []);
    // A tool that is recorded by name alone accepts any arguments.
    if (candidates.some((tool) => tool?.inputSchema === undefined)) continue;
    const [best] = candidates
      .flatMap((tool) => getInputs(tool?.inputSchema))
      .sort(
        (a, b) => getMismatchCost(call.fields, a.variant, a.root) - getMismatchCost(call.fields, b.variant, b.root),
      );
    if (best) bindValue({ source, name, offset, value: call, variants: [best.variant], root: best.root }, bindings);
  }
}

/** A pass that binds a pair outside a call, such as `scope: "team"`, to every argument of that name. */
export function bindPairs({ references, argumentsByName, vocabulary, bindings }: Context): void {
  for (const { source, name, offset, value } of references) {
    if (!value || vocabulary.has(name) || isPlaceholder(value)) continue;
    const variants = argumentsByName
      .get(name)
      ?.flatMap((argument) => argument.variants.map(({ types, values }) => ({ types, values, required: [] })));
    if (variants) bindValue({ source, name, offset, value, variants, root: {} }, bindings);
  }
}

/** Appends the binding of a value, and of every value nested in it, to `bindings`. */
function bindValue(
  { source, name, offset, value, variants, root }: Omit<Binding, "matchingVariants">,
  bindings: Binding[],
): void {
  const matchingVariants = variants.filter((variant) => value.type === "unknown" || hasType(value, variant));
  bindings.push({ source, name, offset, value, variants, root, matchingVariants });

  if (value.type === "array" && matchingVariants.length > 0) {
    const itemVariants = matchingVariants.flatMap(({ items }) => getVariants(items, root));
    for (const item of value.items) {
      if (!isPlaceholder(item))
        bindValue({ source, name, offset: item.offset, value: item, variants: itemVariants, root }, bindings);
    }
  } else if (value.type === "object") {
    const [best] = matchingVariants.sort(
      (a, b) => getMismatchCost(value.fields, a, root) - getMismatchCost(value.fields, b, root),
    );
    for (const field of value.fields) {
      if (isPlaceholder(field.value)) continue;
      const fieldVariants = getVariants(best?.properties?.get(field.name) ?? best?.otherProperties, root);
      bindValue(
        { source, name: field.name, offset: field.offset, value: field.value, variants: fieldVariants, root },
        bindings,
      );
    }
  }
}

/** Besides such strings: a range or description in brackets, as [1-5], and a template variable, as {url} or {{url}}. */
function isPlaceholder(value: Value): boolean {
  if (value.type === "string") return PLACEHOLDER.test(String(value.literal));
  if (value.type === "array") return value.items.length === 1 && value.items[0]?.type === "unknown";
  if (value.type !== "object") return false;
  return value.fields.length === 1 ? !!value.fields[0]?.isBare : value.fields.length === 0 && value.isPartial;
}

function hasType(value: Value, { types }: Variant): boolean {
  const isInteger = value.type === "number" && Number.isInteger(value.literal);
  return !types || types.includes(value.type) || (isInteger && types.includes("integer"));
}

/** Scores how badly `fields` match a variant. A wrong constant costs most, since it discriminates a union's members. */
function getMismatchCost(fields: Field[], { properties, required }: Variant, root: Schema): number {
  const costs = fields.map(({ name, value }): number => {
    if (!properties?.has(name)) return properties ? 2 : 0;
    const variants = getVariants(properties.get(name), root);
    return "literal" in value && variants.every(({ values }) => values && !values.includes(value.literal)) ? 100 : 0;
  });
  const missingNames = required.filter((name) => !fields.some((field) => field.name === name));
  return costs.reduce((sum, cost) => sum + cost, missingNames.length);
}
