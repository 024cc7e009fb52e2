import type { Value } from "../extract/parse_value.ts";
import { memoize } from "../memoize.ts";
import { getVariants } from "../registry/schema.ts";
import type { Binding, Context } from "../resolve/context.ts";
import type { Server } from "../resolve/server.ts";

const MAX_LINE_PREFIX_LENGTH = 200;
/** What precedes a statement's call on its line: an assignment, "await" and a qualifier, or a quoted name's opening quote. */
const STATEMENT_PREFIX = /^[\s>]*(?:\w[\w ]*[=:] *)?(?:await )?[\w.:-]*$|^[^`]*["']$/;
const MIN_SHARED_TOOL_COUNT = 10;
const MIN_SHARED_TOOL_RATIO = 0.75;

/** A pass that marks as partial each call that may omit required arguments on purpose, and the objects nested in it. */
export function markAbbreviatedCalls({ references, bindings }: Context): void {
  const calls = new Set<Value | undefined>(references.map(({ call }) => call));
  let isComplete = false;
  // The bindings of a call's values directly follow the call's own.
  for (const binding of bindings) {
    const { value } = binding;
    if (calls.has(value)) isComplete = isStatement(binding) && hasOnlyNamedArguments(value);
    if (value.type === "object" && !isComplete) binding.value = { ...value, isPartial: true };
  }
}

/** A pass that makes optional an argument that nearly all of a server's tools require, such as an account. Examples omit it. */
export function ignoreSharedArguments({ servers, bindings }: Context): void {
  const getSharedArguments = memoize(findSharedArguments);
  const serversByInputSchema = new Map(
    servers.flatMap((server) => server.registry?.tools.map(({ inputSchema }) => [inputSchema, server] as const) ?? []),
  );
  for (const binding of bindings) {
    const server = serversByInputSchema.get(binding.root);
    if (!server || binding.value.type !== "object") continue;
    binding.matchingVariants = binding.matchingVariants.map((variant) => ({
      ...variant,
      required: variant.required.filter((name) => !getSharedArguments(server).has(name)),
    }));
  }
}

function findSharedArguments({ registry }: Server): Set<string> {
  const tools = registry?.tools ?? [];
  const minToolCount = Math.max(MIN_SHARED_TOOL_COUNT, MIN_SHARED_TOOL_RATIO * tools.length);
  const requiredNames = tools.flatMap(({ inputSchema }) => getVariants(inputSchema, inputSchema)[0]?.required ?? []);
  const groups = Map.groupBy(requiredNames, (name) => name);
  return new Set(groups.entries().flatMap(([name, group]) => (group.length >= minToolCount ? [name] : [])));
}

/** An inline call, or one in a step of pseudocode, often shows only the argument under discussion. */
function isStatement({ source, offset }: Binding): boolean {
  const before = source.text.slice(Math.max(0, offset - MAX_LINE_PREFIX_LENGTH), offset);
  return STATEMENT_PREFIX.test(before.slice(before.lastIndexOf("\n") + 1));
}

/** MCP has no positional arguments. Authors write `search()` for the tool itself, and a sole variable may hold all arguments. */
function hasOnlyNamedArguments(call: Value): boolean {
  if (call.type !== "object" || call.positionalCount) return false;
  const { fields } = call;
  const isOpaque = fields.length < 2 && fields.every(({ isBare }) => isBare);
  return !isOpaque && fields.every(({ isBare, isShorthand }) => !isBare || isShorthand);
}
