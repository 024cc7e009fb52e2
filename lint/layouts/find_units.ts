import type { ReadFailure } from "../read_input.ts";
import { discoverFiles } from "./discover.ts";
import { CLAUDE_MANIFEST, hasAnyFile, MARKETPLACES, OTHER_MANIFESTS } from "./manifests.ts";
import { readMarketplaces } from "./marketplace.ts";
import { readPlugin } from "./plugin.ts";
import { readProject } from "./project.ts";
import type { Unit } from "./unit.ts";

/** Finds the plugins and projects in `root`. A file that several units include belongs to the first. */
export function findUnits(root: string, failures: ReadFailure[]): Unit[] {
  const listingsByDirectory = readMarketplaces(root, failures);
  // A plugin's manifest is optional, so a directory that is neither a marketplace nor a project is a plugin.
  if (hasAnyFile(root, [CLAUDE_MANIFEST, ...OTHER_MANIFESTS]) || !hasAnyFile(root, [...MARKETPLACES, ".claude"])) {
    listingsByDirectory.getOrInsert(root, []);
  }
  const plugins = [...listingsByDirectory]
    .map(([directory, listings]) => readPlugin(directory, listings, failures))
    .sort((a, b) => Number(a.root === root) - Number(b.root === root));

  const listedPaths = new Set(plugins.flatMap((plugin) => [plugin.root, ...plugin.paths]));
  const discovery = discoverFiles(root, listedPaths, failures);
  const nestedUnits = discovery.nestedRoots.flatMap((directory) => findUnits(directory, failures));
  return [
    ...plugins,
    ...nestedUnits.map((unit) => ({ ...unit, isDiscovered: true })),
    ...readProject(root, discovery, failures),
  ];
}
