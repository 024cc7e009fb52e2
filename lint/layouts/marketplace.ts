import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isObject } from "../../hooks/lib/files.ts";
import { containsPath } from "../paths.ts";
import type { ReadFailure } from "../read_input.ts";
import { CLAUDE_MARKETPLACE, listStrings, MARKETPLACES, readJsonFiles } from "./manifests.ts";
import type { Json } from "./unit.ts";

/**
 * Returns the directories of the local plugins that the marketplaces in `root` list. Each maps to its entries in Claude
 * Code's marketplace, which extend or replace the plugin's own manifest.
 */
export function readMarketplaces(root: string, failures: ReadFailure[]): Map<string, Json[]> {
  const entriesByDirectory = new Map<string, Json[]>();
  for (const path of MARKETPLACES) {
    const [{ plugins, metadata } = {}] = readJsonFiles(root, [path], failures);
    const pluginRoots = [...listStrings(isObject(metadata) && metadata.pluginRoot), "."];
    for (const entry of [plugins].flat().filter(isObject)) {
      const { source = "." } = entry;
      const [localPath] = listStrings(isObject(source) ? source.source === "local" && source.path : source);
      if (localPath === undefined) continue;
      const directory = pluginRoots.map((base) => resolve(root, base, localPath)).find((each) => existsSync(each));
      if (!directory || !containsPath(root, directory)) continue;
      const entries = entriesByDirectory.getOrInsert(directory, []);
      if (path === CLAUDE_MARKETPLACE) entries.push(entry);
    }
  }
  return entriesByDirectory;
}
