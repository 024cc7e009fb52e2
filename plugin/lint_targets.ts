import { join } from "node:path";
import { findSources } from "../lint/find_sources.ts";
import { formatPath } from "../lint/paths.ts";
import type { ReadFailure } from "../lint/read_input.ts";
import { parsePrefix, type RegistryFile } from "../lint/registry/registry.ts";
import type { Scope } from "../lint/resolve/context.ts";
import { getPluginPrefix } from "../lint/resolve/server.ts";
import { readVocabulary } from "../lint/vocabulary.ts";
import { PLUGIN, ROOT } from "./description.ts";

export const OWN_REGISTRY = formatPath(join(ROOT, "fixtures/tools-list.json"));
const OWN_VOCABULARY = formatPath(join(ROOT, "lint/vocabulary.txt"));
const OWN_PATHS = ["skills", "hooks", "docs", "README.md", "README.zh-TW.md", "CHANGELOG.md"].map((path) =>
  join(ROOT, path),
);
/** The server as this plugin bundles it, as a user adds it manually, and as a connector on claude.ai. */
const OWN_PREFIXES = [getPluginPrefix(PLUGIN.name, PLUGIN.name), PLUGIN.name, "claude_ai_Patricia"];

export const TARGET_OPTIONS = {
  plugin: { type: "string" },
  registry: { type: "string" },
  vocabulary: { type: "string" },
} as const;

/** Reads the scope for the strict preset. Omitted options default to this plugin's, unless another plugin is named. */
export function readStrictScope(
  options: { registry?: string; vocabulary?: string; prefix?: string[] },
  paths: string[],
  registry: RegistryFile | undefined,
): Scope {
  const isOtherPlugin = options.registry !== undefined && paths.length > 0;
  const readFailures: ReadFailure[] = [];
  const sources = findSources(paths.length > 0 ? paths : OWN_PATHS, readFailures);
  if (sources.length === 0)
    throw new Error(readFailures[0]?.message ?? `found nothing to check in ${paths.join(", ")}`);
  const prefixes = options.prefix?.map(parsePrefix) ?? registry?.prefixes ?? (isOtherPlugin ? [] : OWN_PREFIXES);
  return {
    sources,
    servers: [{ name: isOtherPlugin ? "server" : PLUGIN.name, prefixes, registry, isBundled: true }],
    vocabulary: readVocabulary(options.vocabulary ?? (isOtherPlugin ? undefined : OWN_VOCABULARY)),
    readFailures,
  };
}

/** Throws if an option other than `allowedNames` is given with --plugin, whose manifests supply the rest. */
export function assertPluginOptions(values: object, allowedNames: string[]): void {
  const conflict = Object.keys(values).find((name) => name !== "plugin" && !allowedNames.includes(name));
  if (conflict) throw new Error(`--plugin cannot be combined with --${conflict}.`);
}
