import type { Sandbox } from "../../fixtures/support/sandbox.ts";
import { formatCommandRows, formatMessageRow } from "../../plugin/demo/transcript.ts";
import { measureInterleaved, printTable } from "./measure.ts";
import { measurePeakMemory, runScenario, type Scenario } from "./scenarios.ts";

const ANY_OUTPUT = /(?:)/;

/** Strings that, repeated, make some pattern's worst case: runs with no end, openers with no closer, dense labels. */
const UNITS = [
  ...["Why is the build slow? ", "部署流程是什麼", "a", " ", "\n", "a\n", "a.", "a,", "a/", "-", "1 ", "🙂", "é\u0301"],
  ...[
    "`",
    "```\n",
    '"',
    "'",
    "\\",
    "(",
    "$(",
    "<",
    "<private>",
    "<private></private>",
    "{}",
    "<<A\n",
    "a=$a$a;",
    "sh -c 'a b' ",
  ],
  ...["password ", "token=", "key:", "://a:", "eyJ", "mysql ", "cookie: a=b;", "on X ", "slack ", "curl a.b ", "a@"],
];

/** Huge and pathological inputs against a small one. Each row is the worst of its kind. */
export async function benchLimits(sandbox: Sandbox): Promise<void> {
  const repeatToSize = (unit: string, bytes: number): string =>
    unit.repeat(bytes / Buffer.byteLength(JSON.stringify(unit).slice(1, -1)));
  const writeFile = (path: string, text: string): string => sandbox.writeFile(path, text);
  const createPrompt = (text: string): Scenario => ({
    payload: "UserPromptSubmit.plain",
    changes: { prompt: text },
    expected: ANY_OUTPUT,
  });
  const createCommand = (text: string): Scenario => ({
    payload: "PreToolUse.Bash",
    changes: { tool_input: { command: text } },
    expected: ANY_OUTPUT,
  });
  const createNote = (text: string): Scenario => {
    const tool_input = { file_path: writeFile(".claude/projects/a/memory/n.md", text) };
    return { payload: "PostToolUse.Write.memory", changes: { tool_input }, expected: ANY_OUTPUT };
  };
  const createStop = (text: string): Scenario => ({
    payload: "Stop",
    changes: { transcript_path: writeFile("long.jsonl", text) },
    expected: ANY_OUTPUT,
  });
  const transcriptRows = [
    formatCommandRows(1),
    formatMessageRow("Save it to Patricia. ".repeat(2000)),
    "{",
    `{${"x".repeat(40)}\n`,
  ];

  const inputKinds: [name: string, make: (text: string) => Scenario, units: string[], bytes: number][] = [
    ["Prompt, 12 kB (the limit for reading it whole)", createPrompt, UNITS, 12e3],
    ["Prompt, 10 MB", createPrompt, UNITS, 1e7],
    ["Prompt, 100 MB", createPrompt, UNITS.slice(0, 2), 1e8],
    ["Command, 10 MB", createCommand, UNITS, 1e7],
    ["Note, 250 kB (the size limit)", createNote, UNITS, 25e4],
    ["Transcript, 100 MB", createStop, transcriptRows, 1e8],
  ];
  const table: (string | number)[][] = [];
  for (const [name, make, units, bytes] of inputKinds) {
    const measureTime = async (scenario: Scenario): Promise<number> =>
      (await measureInterleaved({ time: () => runScenario(sandbox, scenario) }, 1)).time;
    const smallInputMs = await measureTime(make("Who owns billing?"));
    let maxAddedMs = Number.NEGATIVE_INFINITY;
    let peakMegabytes = 0;
    for (const unit of units) {
      const scenario = make(repeatToSize(unit, bytes));
      maxAddedMs = Math.max(maxAddedMs, (await measureTime(scenario)) - smallInputMs);
      peakMegabytes = Math.max(peakMegabytes, await measurePeakMemory(sandbox, scenario));
    }
    table.push([name, units.length, maxAddedMs, peakMegabytes]);
  }
  printTable(
    "Large and pathological inputs",
    ["Input", "Inputs tried", "Max added, ms (goal 1,000)", "Peak MB (goal 200)"],
    table,
  );
}
