import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { ProcessResult } from "../../plugin/demo/run_process.ts";
import type { HostSandbox } from "./host_sandbox.ts";
import type { Step } from "./scripted_model.ts";

export const ALLOW_TOOLS = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash,PowerShell,Write,Edit"];

export const createBashStep = (command: string): Step => ({ tool: "Bash", input: { command } });
export const createReadStep = (file_path: string): Step => ({ tool: "Read", input: { file_path } });
export const createWriteStep = (file_path: string, content: string): Step => ({
  tool: "Write",
  input: { file_path, content },
});

/** Runs one scripted session of several turns, sending each of `prompts` when the turn before it has ended. */
export function runTurns(
  host: HostSandbox,
  prompts: string[],
  { args, env }: { args: string[]; env?: NodeJS.ProcessEnv },
): Promise<ProcessResult> {
  return host.run(["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", ...args], {
    env,
    input({ stdin, stdout }) {
      const pendingPrompts = [...prompts];
      const sendNextPrompt = (): unknown => {
        const content = pendingPrompts.shift();
        return content
          ? stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`)
          : stdin.end();
      };
      createInterface(stdout).on("line", (line) => JSON.parse(line).type === "result" && sendNextPrompt());
      sendNextPrompt();
    },
  });
}

/** Answers the questions of a first start, so that the interactive interface opens at its prompt. */
export function skipFirstStart({ home, project, env }: HostSandbox): void {
  const file = join(home, ".claude.json");
  const answers = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...answers }));
}
