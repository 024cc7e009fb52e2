import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Sandbox } from "../../fixtures/support/sandbox.ts";
import type { HookOptions, HookRun } from "../../plugin/demo/run_hook.ts";
import { formatCommandRows } from "../../plugin/demo/transcript.ts";
import { expectOutput } from "./measure.ts";

/** A captured payload with some changes, and what the agent must be told of it. */
export interface Scenario {
  payload: string;
  changes?: object;
  expected: RegExp;
  env?: NodeJS.ProcessEnv;
  usesNetwork?: true;
}

export const NO_OUTPUT = /^$/;

/** One typical event for each thing that a hook does. */
export function createScenarios(sandbox: Sandbox): Record<string, Scenario> {
  sandbox.writeFile(
    ".claude/projects/-home-dev-shop/memory/deploy.md",
    "---\nname: deploy\n---\nWe deploy on Tuesdays, from main.\n",
  );
  const transcript_path = sandbox.writeFile("transcript.jsonl", formatCommandRows(48));
  const prompt = "UserPromptSubmit.plain";
  return {
    "Greeting, from the day's record": { payload: "SessionStart.startup", expected: /Sample Shop/ },
    "Prompt, no topic": { payload: prompt, changes: { prompt: "great, carry on" }, expected: NO_OUTPUT },
    "Prompt, no topic, behind a proxy": {
      payload: prompt,
      changes: { prompt: "great, carry on" },
      env: { HTTPS_PROXY: "http://127.0.0.1:9" },
      expected: NO_OUTPUT,
    },
    "Prompt, no token": {
      payload: prompt,
      changes: { prompt: "Who owns billing?" },
      env: { PATRICIA_MCP_TOKEN: undefined },
      expected: NO_OUTPUT,
    },
    "Command, a request to a provider": {
      payload: "PreToolUse.Bash",
      changes: { tool_input: { command: "curl -s https://api.stripe.com/v1/charges | jq ." } },
      expected: /Stripe/,
    },
    "Write, a README": { payload: "PostToolUse.Write.subagent", expected: NO_OUTPUT },
    "Write, a memory note": { payload: "PostToolUse.Write.memory", expected: /`remember`/ },
    "Stop, after a long run": { payload: "Stop", changes: { transcript_path }, expected: /`remember`/ },
    Recall: {
      payload: prompt,
      changes: { prompt: "Who owns billing, and where are refunds approved?" },
      expected: /Payments/,
      usesNetwork: true,
    },
  };
}

let sessionCount = 0;

/** Runs a scenario in a session of its own, through the command in hooks.json. */
export async function runScenario(
  sandbox: Sandbox,
  { payload, changes, env, expected }: Scenario,
  overrides: Partial<HookOptions> & { root?: string } = {},
): Promise<HookRun> {
  const run = await sandbox.send(
    payload,
    { ...changes, session_id: `${++sessionCount}` },
    { ...overrides, env: { ...env, ...overrides.env } },
  );
  expectOutput(run.toAgent, expected, payload);
  return run;
}

/** The peak resident memory, in MB, of the process that runs a scenario. */
export async function measurePeakMemory(sandbox: Sandbox, scenario: Scenario): Promise<number> {
  // The kernel's own high-water mark, since getrusage would count the parent's pages from before exec.
  const probe = sandbox.writeFile(
    "peak.cjs",
    `const fs = require("node:fs");
    process.on("exit", () => fs.writeFileSync(__dirname + "/peak.txt", fs.readFileSync("/proc/self/status")));`,
  );
  // Without a shell, which would unset NODE_OPTIONS.
  await runScenario(sandbox, scenario, { shell: [], env: { NODE_OPTIONS: `--require ${probe}` } });
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(join(dirname(probe), "peak.txt"), "utf8"))?.[1]) / 1024;
}
