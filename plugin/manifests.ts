import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { KEYS_PAGE, PATRICIA_URL } from "../hooks/lib/config/credential.ts";
import { PLUGIN, TRIGGERS, type Trigger } from "./description.ts";
import {
  buildHookCommand,
  filterCommands,
  formatForBothShells,
  type HookCommand,
  skipWhenScripted,
} from "./hook_command.ts";

const { name, displayName, version, description, author, license, keywords, icon } = PLUGIN;
const common = { name, version, description, author, license, keywords };

/** The text of every generated file, by its path from the plugin's root. */
export function renderManifests(serverUrl = PATRICIA_URL): [path: string, text: string][] {
  const manifests = {
    ...createClaudeCodeManifests(serverUrl),
    ...createCodexManifests(),
    ...createCursorManifests(),
    ...createAgentPluginsManifests(serverUrl),
  };
  return Object.entries(manifests).map(([path, manifest]) => [path, `${JSON.stringify(manifest, null, 2)}\n`]);
}

/** Writes every generated file under a root. Tests pass the URL of a server of their own. */
export function writeManifests(root: string, serverUrl?: string): void {
  for (const [path, text] of renderManifests(serverUrl)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** Codex reads this marketplace file too, and Grok this manifest and `.mcp.json`. */
function createClaudeCodeManifests(url: string): Record<string, object> {
  const token = {
    type: "string",
    title: "Personal token (optional)",
    description: `Switches on recall as you type, and the push reminder. Create one at ${KEYS_PAGE}.`,
    sensitive: true,
    required: false,
  };
  return {
    ".claude-plugin/plugin.json": {
      ...common,
      displayName,
      icon,
      privacyPolicyUrl: PLUGIN.privacyPolicyUrl,
      network: { hosts: [new URL(PATRICIA_URL).hostname] },
      userConfig: { token },
    },
    ".claude-plugin/marketplace.json": {
      name,
      description: PLUGIN.summary,
      owner: author,
      plugins: [{ name, source: "./", description, category: PLUGIN.category.toLowerCase() }],
    },
    ".mcp.json": { mcpServers: { [name]: { type: "http", url } } },
    "hooks/hooks.json": createHooksFile(createClaudeCodeGroups),
  };
}

function createClaudeCodeGroups({ event, timeout, claudeCodeTools, rewakeSummary }: Trigger): object[] {
  const launch = buildHookCommand("CLAUDE_PLUGIN_ROOT", event);
  const rewake = rewakeSummary && { asyncRewake: true, rewakeSummary };
  const createHook = (command: HookCommand): object => ({
    type: "command",
    command: formatForBothShells(command),
    timeout,
    ...rewake,
  });
  if (!claudeCodeTools) return [{ hooks: [createHook(event === "Stop" ? skipWhenScripted(launch) : launch)] }];
  return Object.entries(claudeCodeTools).map(([matcher, pattern]) => {
    const command = matcher === "Bash" && pattern ? filterCommands(pattern.replaceAll("*", ""), launch) : launch;
    return { matcher, hooks: [{ ...createHook(command), if: pattern && `${matcher}(${pattern})` }] };
  });
}

const CODEX_EXTENSION = {
  hooks: "./hooks/codex-hooks.json",
  interface: {
    displayName,
    shortDescription: PLUGIN.summary,
    longDescription: description,
    developerName: author.name,
    category: PLUGIN.category,
    privacyPolicyURL: PLUGIN.privacyPolicyUrl,
    logo: icon,
  },
};

/** Codex ignores `if` and has other tools, so it has a hooks file of its own. */
function createCodexManifests(): Record<string, object> {
  return {
    ".codex-plugin/plugin.json": { ...common, skills: "./skills/", mcpServers: "./.mcp.json", ...CODEX_EXTENSION },
    "hooks/codex-hooks.json": createHooksFile(({ event, timeout, codexTools }) => {
      const { sh: command, powerShell: commandWindows } = buildHookCommand("PLUGIN_ROOT", event);
      const hook = { type: "command", command, commandWindows, timeout };
      return codexTools?.map(({ matcher, async }) => ({ matcher, hooks: [{ ...hook, async }] })) ?? [{ hooks: [hook] }];
    }),
  };
}

function createCursorManifests(): Record<string, object> {
  // Without an empty list of its own, Cursor may run the hooks in Claude Code's file.
  const components = { skills: "./skills/", mcpServers: "./mcp.json", hooks: { version: 1, hooks: {} } };
  return { ".cursor-plugin/plugin.json": { ...common, displayName, logo: icon, ...components } };
}

/** Codex prefers this manifest to its own, and loses the hooks unless the extension names them again. */
function createAgentPluginsManifests(url: string): Record<string, object> {
  const schemas = "https://agent-plugins.org/schemas/1.0.0";
  return {
    "plugin.json": {
      $schema: `${schemas}/plugin.schema.json`,
      ...common,
      extensions: { "com.openai": CODEX_EXTENSION },
    },
    "mcp.json": { $schema: `${schemas}/mcp.schema.json`, mcpServers: { [name]: { type: "streamable-http", url } } },
  };
}

function createHooksFile(groups: (trigger: Trigger) => object[]): object {
  return { hooks: Object.fromEntries(TRIGGERS.map((trigger) => [trigger.event, groups(trigger)])) };
}
