import { isObject } from "../../hooks/lib/files.ts";

/** A JSON Schema as a server sent it. It may be malformed, so it is read only through `getVariants`. */
export type Schema = unknown;

/** One alternative that a schema allows. An undefined field is unrestricted. */
export interface Variant {
  types?: string[];
  values?: unknown[];
  properties?: Map<string, Schema>;
  required: string[];
  /** The schema of the fields that `properties` does not name, if the server gave one. */
  otherProperties?: Schema;
  items?: Schema;
  hasDefault?: boolean;
}

/** Alternatives multiply exponentially. A schema with more than this many is treated as unrestricted. */
const MAX_VARIANTS = 200;
const UNRESTRICTED: Variant[] = [{ required: [] }];
const variantCache = new WeakMap<object, Variant[]>();

/** Returns the alternatives that a schema allows, with references resolved and `allOf` merged. */
export function getVariants(schema: Schema, root: Schema): Variant[] {
  if (!isObject(schema)) return UNRESTRICTED;
  const cached = variantCache.get(schema);
  if (cached) return cached;
  // A circular reference resolves to this entry.
  variantCache.set(schema, UNRESTRICTED);

  const resolvePart = (part: Schema): Variant[] => getVariants(part, root);
  const parts = [...(toNonEmptyList(schema.allOf) ?? []), resolveReference(schema.$ref, root)].map(resolvePart);
  let variants = [parseVariant(schema)];
  for (const options of [
    ...parts,
    toNonEmptyList(schema.anyOf ?? schema.oneOf)?.flatMap(resolvePart) ?? UNRESTRICTED,
  ]) {
    if (variants.length * options.length > MAX_VARIANTS) return UNRESTRICTED;
    variants = variants.flatMap((variant) => options.map((option) => mergeVariants(variant, option)));
  }
  variantCache.set(schema, variants);
  return variants;
}

export interface Argument {
  name: string;
  variants: Variant[];
  /** The enum values that it, or each of its items, may take. */
  values: unknown[];
}

/** Lists every argument in an input schema, including nested ones. */
export function listArguments(root: Schema): Argument[] {
  const found: Argument[] = [];
  // Iterating a set also visits the entries added during the loop, each once.
  const schemas = new Set([root]);
  for (const schema of schemas) {
    for (const { items, properties = [] } of getVariants(schema, root)) {
      schemas.add(items);
      for (const [name, property] of properties) {
        const variants = getVariants(property, root);
        const itemVariants = variants.flatMap((variant) => getVariants(variant.items, root));
        found.push({ name, variants, values: [...variants, ...itemVariants].flatMap(({ values = [] }) => values) });
        schemas.add(property);
      }
    }
  }
  return found;
}

/** Whether a tool is a router: it takes the name of any command, with any arguments. */
export function isRouterSchema(root: Schema): boolean {
  const properties = getVariants(root, root).flatMap(({ properties = [] }) => [...properties]);
  const hasOpenProperty = (name: RegExp, type: string): boolean =>
    properties.some(
      ([key, schema]) =>
        name.test(key) &&
        getVariants(schema, root).some(
          (variant) => variant.types?.includes(type) && !variant.values && !variant.properties?.size,
        ),
    );
  return (
    hasOpenProperty(/^(?:action|command|operation|tool(?:_?name)?)$/i, "string") &&
    hasOpenProperty(/^(?:param(?:eter)?s|arg(?:ument)?s|input)$/, "object")
  );
}

function parseVariant(schema: Record<string, unknown>): Variant {
  const properties = isObject(schema.properties) ? new Map(Object.entries(schema.properties)) : undefined;
  // Draft 3 marks a required property in the property itself.
  const marked = [...(properties ?? [])].filter(([, property]) => isObject(property) && property.required === true);
  const types = toNonEmptyList(typeof schema.type === "string" ? [schema.type] : schema.type)?.map(String);
  return {
    types: types && schema.nullable ? [...types, "null"] : types,
    values: "const" in schema ? [schema.const] : toNonEmptyList(schema.enum),
    properties,
    required: [...(toNonEmptyList(schema.required) ?? []).map(String), ...marked.map(([name]) => name)],
    otherProperties: schema.patternProperties ? true : schema.additionalProperties,
    items: schema.items,
    hasDefault: "default" in schema,
  };
}

function mergeVariants(a: Variant, b: Variant): Variant {
  return {
    types: b.types ?? a.types,
    values: b.values ?? a.values,
    properties:
      a.properties && b.properties ? new Map([...a.properties, ...b.properties]) : (a.properties ?? b.properties),
    required: [...new Set([...a.required, ...b.required])],
    otherProperties: b.otherProperties ?? a.otherProperties,
    items: b.items ?? a.items,
    hasDefault: a.hasDefault || b.hasDefault,
  };
}

function resolveReference(reference: unknown, root: Schema): Schema {
  if (typeof reference !== "string" || !reference.startsWith("#")) return;
  const steps = reference.split("/").slice(1);
  const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.reduce((node, key) => (node as Record<string, unknown> | undefined)?.[key], root);
}

function toNonEmptyList(value: unknown): unknown[] | undefined {
  return Array.isArray(value) && value.length > 0 ? value : undefined;
}
