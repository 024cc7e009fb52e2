import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PATRICIA_TOOLS } from "../hooks/lib/hosts/hosts.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The one description of the plugin. Every host's manifest is generated from it by `npm run manifests`. */
export const PLUGIN = {
  name: "patricia",
  displayName: "Patricia",
  version: JSON.parse(readFileSync(`${ROOT}/package.json`, "utf8")).version as string,
  summary: "Team memory, files, connected apps and delegated tasks from Patricia.",
  description:
    "Helps your agent use Patricia's team memory, files, connected apps and delegated tasks. " +
    "Independent of Patricia, and not yet run against its live service.",
  author: { name: "The patricia-plugin contributors" },
  license: "MIT",
  keywords: ["patricia", "memory", "team", "mcp", "integrations"],
  category: "Productivity",
  icon: "./plugin/icon.png",
  privacyPolicyUrl: "https://www.patricia.app/legal/privacy",
};

export interface Trigger {
  event: "SessionStart" | "UserPromptSubmit" | "PreToolUse" | "PostToolUse" | "Stop";
  timeout: number;
  /** Claude Code's tools, each with the one pattern that is worth a process, or none for every call. */
  claudeCodeTools?: Record<string, string | undefined>;
  /** Codex's tools. An `async` hook is off the critical path: its output reaches the agent with its next request. */
  codexTools?: { matcher: string; async?: true }[];
  /** What the user sees when the hook gives the agent another turn. */
  rewakeSummary?: string;
}

const MARKDOWN = "//**/*.md";
const HTTPS_URL = "*https://*";

/** When hosts start a hook process. */
export const TRIGGERS: Trigger[] = [
  { event: "SessionStart", timeout: 10 },
  { event: "UserPromptSubmit", timeout: 8 },
  {
    event: "PreToolUse",
    timeout: 5,
    // A command that Claude Code cannot parse, such as a loop, would start a process for each further pattern.
    // None is declared async, since Claude Code would give the output of a subagent's call to the main agent.
    claudeCodeTools: {
      "WebFetch|WebSearch": undefined,
      Bash: HTTPS_URL,
      PowerShell: HTTPS_URL,
      [PATRICIA_TOOLS]: undefined,
    },
    // Codex has no filter, so every command starts a process.
    codexTools: [{ matcher: "Bash", async: true }, { matcher: PATRICIA_TOOLS }],
  },
  {
    event: "PostToolUse",
    timeout: 5,
    claudeCodeTools: { Write: MARKDOWN, Edit: MARKDOWN, MultiEdit: MARKDOWN },
    codexTools: [{ matcher: "apply_patch" }],
  },
  { event: "Stop", timeout: 8, rewakeSummary: "Patricia: checking whether anything is worth saving" },
];
