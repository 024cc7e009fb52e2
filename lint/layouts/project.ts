import { join } from "node:path";
import type { ReadFailure } from "../read_input.ts";
import { normalizeName } from "../resolve/server.ts";
import type { Discovery } from "./discover.ts";
import { EXAMPLE_SERVER_FILES, mergeServerMaps, readJsonFiles } from "./manifests.ts";
import { PLUGIN_PATHS } from "./plugin.ts";
import type { Unit } from "./unit.ts";

/** What Claude Code loads from a configuration directory such as .claude. */
const CONFIG_PATHS = [...PLUGIN_PATHS, "settings.local.json", "CLAUDE.md"];
const OTHER_HOST_PATHS = [
  ".agents/skills",
  ".codex/prompts",
  ".codex/skills",
  ".cursor/agents",
  ".cursor/commands",
  ".cursor/rules",
  ".cursor/skills",
  ".github/agents",
  ".github/copilot-instructions.md",
  ".github/instructions",
  ".github/prompts",
  ".github/skills",
];

/** Returns a project's files as two units: Claude Code's, with the servers of .mcp.json, and all the others. */
export function readProject(root: string, discovery: Discovery, failures: ReadFailure[]): Unit[] {
  const [serverMap] = [".mcp.json", ...EXAMPLE_SERVER_FILES].flatMap((path) => readJsonFiles(root, [path], failures));
  const servers = [...mergeServerMaps([serverMap])].map(([name, entry]) => {
    const prefixes = [normalizeName(name)];
    // A user may also have the same server from a plugin.
    return { name, entry, prefixes, hostMatchedPrefixes: prefixes, otherPrefixes: /^plugin_/ };
  });
  const configPaths = [...new Set(discovery.configDirectories)].flatMap((directory) =>
    CONFIG_PATHS.map((path) => join(directory, path)),
  );
  const otherPaths = [...PLUGIN_PATHS, ...OTHER_HOST_PATHS].map((path) => join(root, path));
  return [
    { root, pluginNames: [], servers, paths: [...configPaths, ...discovery.claudeInstructions], isForClaude: true },
    // Other hosts have their own server configuration, so no prefix can be derived from .mcp.json.
    { root, pluginNames: [], servers: [], paths: [...otherPaths, ...discovery.otherPaths] },
  ];
}
