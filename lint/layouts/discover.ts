import { join, relative } from "node:path";
import { readText } from "../../hooks/lib/files.ts";
import { readFrontMatter } from "../extract/front_matter_fields.ts";
import { TOOL_LIST_KEY } from "../extract/matchers.ts";
import { MARKDOWN_FILE } from "../find_sources.ts";
import { listEntries } from "../list_files.ts";
import type { ReadFailure } from "../read_input.ts";
import { CLAUDE_MANIFEST, CLAUDE_MARKETPLACE, hasAnyFile } from "./manifests.ts";

/** Agent files that no manifest lists, as absolute paths. */
export interface Discovery {
  /** Plugins, marketplaces, and projects with their own .mcp.json. */
  nestedRoots: string[];
  configDirectories: string[];
  claudeInstructions: string[];
  /** Skills, other hosts' instructions, and the definitions of agents and commands. */
  otherPaths: string[];
}

/** .claude, and its usual names in a dotfiles repository. */
const CONFIG_DIRECTORY = /^(?:\.|dot[_-]?)?claude(?:-code)?$/;
const SKIPPED_DIRECTORY =
  /^(?:\.(?!config$).*|_*(?:archived?|backups?|build|dist|fixtures|target|testdata|tests?|third_party|vendor|venv)_*)$/;
const CLAUDE_INSTRUCTIONS = ["CLAUDE.md", "CLAUDE.local.md"];
const OTHER_INSTRUCTIONS = ["AGENTS.md", "GEMINI.md"];
const COMPONENT_DIRECTORY = /(?:^|[\\/])(?:agents|commands)[\\/]/;
const ROOT_MARKERS = [CLAUDE_MANIFEST, CLAUDE_MARKETPLACE, ".mcp.json"];
const MAX_FRONT_MATTER_BYTES = 20_000;

/** Searches `root`, except for `listedPaths`. It follows no symlink to a directory, other than the root's .claude. */
export function discoverFiles(root: string, listedPaths: Set<string>, failures: ReadFailure[]): Discovery {
  const discovery: Discovery = {
    nestedRoots: [],
    configDirectories: [join(root, ".claude")],
    claudeInstructions: [],
    otherPaths: [],
  };
  const directories = [root];
  for (const directory of directories) {
    for (const entry of listEntries(directory, failures)) {
      const { name } = entry;
      const path = join(directory, name);
      if (listedPaths.has(path)) continue;
      if (!entry.isDirectory()) {
        if (CLAUDE_INSTRUCTIONS.includes(name)) discovery.claudeInstructions.push(path);
        else if (OTHER_INSTRUCTIONS.includes(name) || isAgentDefinition(root, path)) discovery.otherPaths.push(path);
        continue;
      }
      const isConfigDirectory = CONFIG_DIRECTORY.test(name);
      if (!isConfigDirectory && SKIPPED_DIRECTORY.test(name)) continue;
      if (isConfigDirectory) discovery.configDirectories.push(path);
      // The rest of .claude is session data, installed plugins and worktrees.
      if (name === ".claude") continue;
      if (hasAnyFile(path, ROOT_MARKERS)) discovery.nestedRoots.push(path);
      else if (hasAnyFile(path, ["SKILL.md"])) discovery.otherPaths.push(path);
      else directories.push(path);
    }
  }
  return discovery;
}

/** Front matter identifies one by a list of tools, or by a description without the title that a docs page has. */
function isAgentDefinition(root: string, path: string): boolean {
  const { text = "" } = MARKDOWN_FILE.test(path) ? readText(path, { first: MAX_FRONT_MATTER_BYTES }) : {};
  const fields = text.startsWith("---") ? (readFrontMatter(text)?.fields ?? []) : [];
  const keys = fields.map((field) => field.path.join());
  if (keys.some((key) => TOOL_LIST_KEY.test(key))) return true;
  return keys.includes("description") && !keys.includes("title") && COMPONENT_DIRECTORY.test(relative(root, path));
}
