import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { copyPlugin } from "../../fixtures/support/copy_plugin.ts";
import { PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { startMockServer } from "../../plugin/demo/mock_server.ts";
import { ALLOW_TOOLS, createBashStep, createWriteStep, runTurns } from "../hosts/claude_code.ts";
import { createHostSandbox, type HostSandbox } from "../hosts/host_sandbox.ts";
import { type Step, startScriptedModel } from "../hosts/scripted_model.ts";
import { FETCH_ONCE, replaceEntryScripts } from "./floor.ts";
import { expectOutput, measureInterleaved, printTable } from "./measure.ts";

/** Four have a topic, and two have none. */
const PROMPTS = [
  "Who owns billing?",
  "great, carry on",
  "When do we deploy?",
  "How is staging reset?",
  "thanks",
  "Where do incidents go?",
];
const PLAIN_COMMANDS = ["ls -la", "git --version", "wc -l src/*.ts", "grep -rn export src | head -3"];

/**
 * Each turn's last command. Of the session's 30, four hold a URL (one of them HTTPS) and two a substitution or a loop,
 * which is as near as 30 come to the 14%, 4% and 6% of public sessions. `curl` is a stub that sends nothing.
 */
const LAST_COMMANDS = [
  "curl -s http://localhost:3000/health",
  'echo "built in $(pwd)"',
  "curl -s https://api.stripe.com/v1/charges",
  "curl -s http://localhost:3000/orders | head -3",
  'for file in src/*.ts; do wc -l "$file"; done',
  "curl -sI http://127.0.0.1:8080/",
];

/** Does what every Python hook must, and nothing more. It posts at a start, and for a prompt that would recall. */
const BASELINE = `import json, re, hashlib, pathlib, sys
if sys.argv[1] == "start" or (sys.argv[1] == "recall" and "?" in sys.stdin.read()):
    import os, urllib.request
    body = b'{"id": 1, "method": "tools/call", "params": {"name": "whoami"}}'
    urllib.request.urlopen(os.environ["PATRICIA_MCP_URL"], body).read()
`;

/** The floor posts for a prompt that would recall, as the baseline does. */
const FETCHING_ENTRY = `export async function main(): Promise<void> {
  for await (const chunk of process.stdin) {
    if (String(chunk).includes("?")) await ${FETCH_ONCE};
  }
}`;

interface Variant {
  /** Puts a plugin in the host's home, and returns its root. */
  stage?: (host: HostSandbox) => string;
  /** How many tool calls a session must make for its time to count. */
  callCount?: number;
  isFirstOfDay?: boolean;
}

/** The time that the baseline, this plugin and any other `checkouts` of it add to a session in the real Claude Code. */
export async function benchSession(checkouts: string[], roundCount: number): Promise<void> {
  const server = await startMockServer();
  const createTask = ({ stage, callCount = 0, isFirstOfDay }: Variant): (() => Promise<void>) => {
    const host = createHostSandbox("claude");
    host.stub("curl", "echo ok");
    const plugin = stage ? ["--plugin-dir", stage(host)] : [];
    let runCount = 0;
    return async () => {
      // The greeting is cached for a day per token, so a new token makes it ask again.
      const env = { PATRICIA_MCP_URL: server.url, PATRICIA_MCP_TOKEN: PERSONAL_TOKEN + (isFirstOfDay ? runCount : "") };
      server.received.length = 0;
      await runSession(host, plugin, env);
      const actualCallCount = server.received.filter(({ name }) => name).length;
      if (runCount++ > 0) expectOutput(`${actualCallCount}`, new RegExp(`^${callCount}$`), "A session");
    };
  };

  const stage = (host: HostSandbox): string => host.stagePlugin(server.url, { packages: true });
  const stageFloor = (host: HostSandbox): string => replaceEntryScripts(stage(host), FETCHING_ENTRY);
  const variants: Record<string, Variant> = {
    "No plugin": {},
    Baseline: { stage: stageBaseline, callCount: 5 },
    "This plugin": { stage, callCount: 4 },
    "This plugin, the day's first session": { stage, callCount: 5, isFirstOfDay: true },
    "Floor: tsx and fetch, no hooks": { stage: stageFloor, callCount: 4 },
  };
  for (const checkout of checkouts) {
    const { version } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
    const stageThisCheckout = (host: HostSandbox): string => stageCheckout(host, checkout, server.url);
    variants[`Version ${version} (${basename(checkout)})`] = { stage: stageThisCheckout, callCount: 4 };
  }
  const tasks = Object.fromEntries(Object.entries(variants).map(([name, variant]) => [name, createTask(variant)]));
  const times = await measureInterleaved(tasks, roundCount).finally(server.close);
  const getAddedMs = (name: string): number => (times[name] ?? 0) - (times["No plugin"] ?? 0);
  printTable(
    "A session in Claude Code",
    ["Plugin", "Session, ms", "Added, ms", "× baseline (goal 0.5)"],
    Object.entries(times).map(([name, time]) => {
      return [name, time, getAddedMs(name), (getAddedMs(name) / getAddedMs("Baseline")).toFixed(2)];
    }),
  );
}

/** Copies another checkout with its own hooks file and packages, and points its connection at `serverUrl`. */
function stageCheckout({ home }: HostSandbox, checkout: string, serverUrl: string): string {
  const root = copyPlugin(join(home, "staged plugin"), { packages: true, checkout: resolve(checkout) });
  writeFileSync(
    join(root, ".mcp.json"),
    JSON.stringify({ mcpServers: { patricia: { type: "http", url: serverUrl } } }),
  );
  return root;
}

async function runSession(host: HostSandbox, plugin: string[], env: NodeJS.ProcessEnv): Promise<void> {
  rmSync(join(host.project, "src"), { recursive: true, force: true });
  const steps = LAST_COMMANDS.flatMap((last, turn): Step[] => [
    ...[1, 2, 3].map((file) => {
      const path = join(host.project, `src/${turn}-${file}.${turn === 3 && file === 3 ? "md" : "ts"}`);
      return createWriteStep(path, "export const a = 1;\n");
    }),
    ...[...PLAIN_COMMANDS, last].map(createBashStep),
    { say: "Done." },
  ]);
  const model = await startScriptedModel(steps);
  await runTurns(host, PROMPTS, {
    args: [...ALLOW_TOOLS, ...plugin],
    env: { ...env, ANTHROPIC_BASE_URL: model.origin },
  });
  model.close();
  expectOutput(`${model.requests.length}`, new RegExp(`^${steps.length}$`), "The scripted model");
  expectOutput(model.requests.at(-1) ?? "", /^(?!.*"is_error":true)/s, "A tool call");
}

function stageBaseline({ home }: HostSandbox): string {
  const root = join(home, "baseline");
  const createGroups = (roles: string[], matcher?: string): object[] => [
    {
      matcher,
      hooks: roles.map((role) => ({ type: "command", command: "python3", args: [join(root, "hook.py"), role] })),
    },
  ];
  const hooks = {
    SessionStart: createGroups(["start"]),
    UserPromptSubmit: createGroups(["recall", "other"]),
    PreToolUse: createGroups(["other"], "Bash|WebFetch|WebSearch"),
    PostToolUse: createGroups(["other"], "Write|Edit"),
    Stop: createGroups(["other"]),
  };
  const files = {
    "hook.py": BASELINE,
    "hooks/hooks.json": JSON.stringify({ hooks }),
    ".claude-plugin/plugin.json": '{"name": "baseline"}',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}
