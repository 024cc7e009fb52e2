import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { styleText } from "node:util";
import { defineCommand } from "../command.ts";
import { type MockServer, startMockServer } from "../demo/mock_server.ts";
import { type Payload, runHook } from "../demo/run_hook.ts";
import { formatToolRows } from "../demo/transcript.ts";
import { ROOT } from "../description.ts";

/** An event, and what the hooks must say to it if they work. */
type Step = [title: string, payload: Payload, expected: RegExp];

const NO_OUTPUT = /^$/;

export const command = defineCommand({
  usage: `demo

Plays a short session through the real hooks, against a mock server on loopback and in a temporary home.`,
  options: {},
  async run() {
    const home = mkdtempSync(join(tmpdir(), "patricia-demo-"));
    const server = await startMockServer();
    try {
      await playSession(home, server);
      return 0;
    } finally {
      server.close();
      rmSync(home, { recursive: true, force: true });
    }
  },
});

async function playSession(home: string, server: MockServer): Promise<void> {
  const env = {
    PATH: dirname(process.execPath),
    SystemRoot: process.env.SystemRoot,
    ...Object.fromEntries(["HOME", "USERPROFILE", "TMPDIR", "TEMP"].map((name) => [name, home])),
    PATRICIA_MCP_URL: server.url,
    PATRICIA_MCP_TOKEN: ["pat", "mcp", "demo"].join("_"),
  };
  console.log(styleText("dim", "The hooks are real. The server is a mock on loopback, and the home is temporary."));
  for (const [title, payload, expected] of prepareSteps(home)) {
    const sentBefore = server.received.length;
    const { toAgent, toUser, stderr } = await runHook(
      ROOT,
      { session_id: "demo", cwd: home, ...payload },
      { env, cwd: home },
    );
    if (!expected.test(toAgent + toUser)) {
      throw new Error(`the hooks failed at "${title}". ${toUser || stderr.trim() || "Run the doctor to see why."}`);
    }
    const sent = server.received.slice(sentBefore).map((call) => `${call.name} ${JSON.stringify(call.arguments)}`);
    console.log(`\n${styleText("bold", title)}`);
    printRow(styleText("yellow", "sent   "), sent.join("\n") || styleText("dim", "nothing"));
    printRow(styleText("cyan", "agent  "), toAgent.replaceAll(home, "~") || styleText("dim", "is told nothing"));
    if (toUser) printRow(styleText("green", "you see"), toUser);
  }
  const tools = new Set(server.received.map(({ name }) => name));
  console.log(`\nIn all, the hooks made ${server.received.length} requests, to ${[...tools].join(" and ")}.`);
}

/** Writes the files that the session would have made, and returns its events. */
function prepareSteps(home: string): Step[] {
  const note = join(home, ".claude", "projects", "shop", "memory", "refunds.md");
  mkdirSync(dirname(note), { recursive: true });
  writeFileSync(note, "Refunds are retried three times, then go to support.\n");
  const write = { file_path: note };
  const transcript = join(home, "transcript.jsonl");
  writeFileSync(transcript, formatToolRows("Write", write));

  const createPromptStep = (prompt: string, expected: RegExp): Step => [
    `You: ${prompt}`,
    { hook_event_name: "UserPromptSubmit", prompt },
    expected,
  ];
  const curl = "curl https://api.stripe.com/v1/refunds";
  const request = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: curl } };
  return [
    ["A session starts", { hook_event_name: "SessionStart", source: "startup" }, /is connected/],
    createPromptStep("Who owns billing?", /Patricia recalled/),
    createPromptStep("great, carry on then", NO_OUTPUT),
    createPromptStep(`Why does staging refuse dev@example.com with ${["tulip", "42"].join("")}?`, /searched for/),
    createPromptStep("patricia: pause", /is paused/),
    createPromptStep("When does the shop deploy?", /is paused/),
    createPromptStep("patricia: resume", /resumed/),
    createPromptStep("When does the shop deploy?", /Tuesdays/),
    [`The agent runs: ${curl}`, request, /Stripe/],
    [
      "The agent writes a memory note",
      { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: write },
      /local only/,
    ],
    ["The agent stops, with the note unsaved", { hook_event_name: "Stop", transcript_path: transcript }, /local only/],
    createPromptStep("patricia: status", /3 searches/),
  ];
}

function printRow(label: string, text: string): void {
  const width = Math.max(40, Math.min(process.stdout.columns || 100, 100) - 11);
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  console.log(`  ${label}  ${lines.join(`\n${" ".repeat(11)}`)}`);
}
