import { parseArgs } from "node:util";
import type { Launch } from "../hooks/lib/context.ts";
import { formatSuggestion } from "../hooks/lib/text.ts";
import type { Command } from "./command.ts";
import { command as demo } from "./commands/demo.ts";
import { command as doctor } from "./commands/doctor.ts";
import { command as lint } from "./commands/lint.ts";
import { command as onboarded } from "./commands/onboarded.ts";
import { command as refresh } from "./commands/refresh.ts";
import { PLUGIN } from "./description.ts";

const COMMANDS = new Map<string, [command: Command, summary: string]>([
  ["demo", [demo, "Play a short session through the real hooks, with no account"]],
  ["doctor", [doctor, "Say what the hooks last did, and what needs fixing"]],
  ["lint", [lint, "Check that every tool name in skills and docs is real"]],
  ["refresh", [refresh, "Record a server's tools as the lint's registry"]],
  ["onboarded", [onboarded, "Record that this project has been imported"]],
]);

const USAGE = `Usage: patricia-plugin <command> [options]

${[...COMMANDS].map(([name, [, summary]]) => `  ${name.padEnd(11)}${summary}`).join("\n")}

  --help     Show this, or a command's own options
  --version  Show the version

Exit status: 0 on success, 1 if a problem was found, 2 if the command could not run.`;

/** A reader such as `head` may close the pipe early. The command still finishes, cleans up and sets its exit status. */
function handleOutputError({ code }: NodeJS.ErrnoException): void {
  if (code !== "EPIPE" && code !== "EOF") process.exitCode = 2;
}

export async function runCli([name = "", ...args]: string[], launch: Launch): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", handleOutputError);
  try {
    if (name === "--version" || name === "-v") return console.log(PLUGIN.version);
    if (["--help", "-h", "help"].includes(name)) return console.log(USAGE);
    if (!name) throw new Error(`name a command.\n\n${USAGE}`);
    const [command] = COMMANDS.get(name) ?? [];
    if (!command)
      throw new Error(`unknown command "${name}"${formatSuggestion(name, COMMANDS.keys()) || "; try --help."}`);
    const options = { ...command.options, help: { type: "boolean", short: "h" } } as const;
    const parsed = parseArgs({ args, options, allowPositionals: command.takesPaths });
    if (parsed.values.help) return console.log(`Usage: patricia-plugin ${command.usage}`);
    const status = await command.run(parsed, launch);
    process.exitCode ||= status;
  } catch (error) {
    console.error(`patricia-plugin: ${(error as Error).message}`);
    process.exitCode = 2;
  }
}
