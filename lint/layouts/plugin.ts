import { basename } from "node:path";
import { isObject } from "../../hooks/lib/files.ts";
import type { ReadFailure } from "../read_input.ts";
import { getPlainPrefixes, getPluginPrefix } from "../resolve/server.ts";
import {
  CLAUDE_MANIFEST,
  EXAMPLE_SERVER_FILES,
  listStrings,
  mergeServerMaps,
  OTHER_MANIFESTS,
  readJsonFiles,
  resolveManifestPath,
} from "./manifests.ts";
import type { Json, ServerDeclaration, Unit } from "./unit.ts";

/** The directories that hosts load by default. A manifest may add paths under the same keys. */
const COMPONENTS = ["skills", "agents", "commands", "rules"];
export const PLUGIN_PATHS = [...COMPONENTS, "output-styles", "SKILL.md", "hooks", "settings.json"];

/** Finds a plugin's servers and files as its hosts would. `listings` are its entries in Claude Code's marketplace. */
export function readPlugin(root: string, listings: Json[], failures: ReadFailure[]): Unit {
  const ownManifests = readJsonFiles(root, [CLAUDE_MANIFEST], failures);
  const claudeManifests = [...ownManifests, ...listings];
  const otherManifests = readJsonFiles(root, OTHER_MANIFESTS, failures);
  const manifests = [...claudeManifests, ...otherManifests];
  // The plugin's own manifest decides its name. Without one, each listing installs it under another name.
  const [ownName] = ownManifests.flatMap(({ name }) => listStrings(name));
  const pluginNames = ownName ? [ownName] : [...new Set(manifests.flatMap(({ name }) => listStrings(name)))];
  const isForClaude = claudeManifests.length > 0;

  const bundledServers = mergeServerMaps([
    ...manifests
      .flatMap(({ mcpServers = [] }) => mcpServers)
      .flatMap((map) => (typeof map === "string" ? readJsonFiles(root, [map], failures) : map)),
    ...readJsonFiles(root, [".mcp.json", "mcp.json"], failures),
  ]);
  const isExample = bundledServers.size === 0;
  const entries = isExample ? mergeServerMaps(readJsonFiles(root, EXAMPLE_SERVER_FILES, failures)) : bundledServers;
  const servers = [...entries].map(([name, entry]): ServerDeclaration => {
    const installedNames = pluginNames.length > 0 ? pluginNames : [basename(root)];
    const pluginPrefixes = installedNames.map((pluginName) => getPluginPrefix(pluginName, name));
    // Other hosts, and Claude Code for a server that was added manually, use the server's name alone.
    const plainPrefixes = getPlainPrefixes(name);
    if (isExample || !isForClaude)
      return { name, entry, isBundled: true, prefixes: [...plainPrefixes, ...pluginPrefixes] };
    const prefixes = otherManifests.length > 0 ? [...pluginPrefixes, ...plainPrefixes] : pluginPrefixes;
    return { name, entry, isBundled: true, prefixes, hostMatchedPrefixes: pluginPrefixes };
  });

  const paths = [
    ...PLUGIN_PATHS,
    ...COMPONENTS.flatMap((key) => manifests.flatMap((manifest) => listStrings(manifest[key]))),
    ...claudeManifests.flatMap(({ hooks }) => listStrings(hooks)),
    // Hooks may also be inline in the manifest.
    ...(ownManifests.some(({ hooks }) => [hooks].flat().some(isObject)) ? [CLAUDE_MANIFEST] : []),
  ].map((path) => resolveManifestPath(root, path));
  const userConfig = claudeManifests.map((manifest) => manifest.userConfig).find(isObject);
  return { root, pluginNames, servers, paths, userConfig, isForClaude };
}
