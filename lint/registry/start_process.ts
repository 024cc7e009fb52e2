import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ignoreErrors } from "../../hooks/lib/files.ts";

export interface ProcessOptions {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
}

const IS_WINDOWS = process.platform === "win32";
const SYSTEM_DIRECTORY = join(process.env.SystemRoot ?? "C:\\Windows", "System32");
/** How long a server has to exit after each step of the shutdown. */
const SHUTDOWN_TIMEOUT_MS = 1000;
const POLL_INTERVAL_MS = 10;

/** Starts a process with no shell. Disposal stops it and its descendants. */
export function startProcess(options: ProcessOptions): ChildProcessWithoutNullStreams & AsyncDisposable {
  const { command, args, env, cwd } = options;
  const batchFile = IS_WINDOWS && findBatchFile(options);
  const child = batchFile
    ? spawn(join(SYSTEM_DIRECTORY, "cmd.exe"), ["/d", "/s", "/v:off", "/c", formatBatchCommand(batchFile, args)], {
        env,
        cwd,
        windowsVerbatimArguments: true,
      })
    : spawn(command, args, { env, cwd, detached: !IS_WINDOWS });
  return Object.assign(child, { [Symbol.asyncDispose]: () => stopProcess(child) });
}

/** Follows the shutdown sequence of MCP's stdio transport: close standard input, then SIGTERM, then SIGKILL. */
async function stopProcess(child: ChildProcessWithoutNullStreams): Promise<void> {
  const { pid } = child;
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  child.stdin.end();
  if (pid) {
    await waitWhile(isRunning);
    if (!IS_WINDOWS) await stopProcessGroup(pid);
    // Windows has no signals, and may reuse the id of a process that has exited.
    else if (isRunning()) spawnSync(join(SYSTEM_DIRECTORY, "taskkill.exe"), ["/pid", String(pid), "/t", "/f"]);
    child.kill("SIGKILL");
  }
  for (const stream of child.stdio) stream?.destroy();
}

/** A launcher such as npx runs the server as its child, so the signals go to the whole process group. */
async function stopProcessGroup(groupId: number): Promise<void> {
  const sendSignal = (signal: NodeJS.Signals | 0): boolean =>
    ignoreErrors(() => process.kill(-groupId, signal)) ?? false;
  if (!sendSignal("SIGTERM")) return;
  await waitWhile(() => sendSignal(0));
  sendSignal("SIGKILL");
}

async function waitWhile(condition: () => boolean): Promise<void> {
  const deadline = performance.now() + SHUTDOWN_TIMEOUT_MS;
  while (condition() && performance.now() < deadline) await sleep(POLL_INTERVAL_MS);
}

/** On Windows, launchers such as npx are batch files, which only cmd.exe can run. */
function findBatchFile({ command, env, cwd }: ProcessOptions): string | undefined {
  const path = Object.entries(env).findLast(([name]) => name.toUpperCase() === "PATH")?.[1] ?? "";
  const directories = /[\\/]/.test(command) ? [cwd] : path.split(delimiter);
  const extensions = /\.(?:exe|cmd|bat)$/i.test(command) ? [""] : [".exe", ".cmd", ".bat"];
  const executable = directories
    .flatMap((directory) => extensions.map((extension) => resolve(directory, command + extension)))
    .find((file) => ignoreErrors(() => statSync(file).isFile()));
  return executable && !/\.exe$/i.test(executable) ? executable : undefined;
}

/** The carets escape each argument for cmd.exe, and the remaining quotes escape it for the batch file. */
function formatBatchCommand(file: string, args: string[]): string {
  if (args.some((arg) => /[\r\n%]/.test(arg))) {
    throw new Error("its command is a batch file, which cannot safely be given a line break or a percent sign");
  }
  const quoted = args.map((arg) => `"${arg.replace(/(\\*)("|$)/g, "$1$1$2$2")}"`);
  return `"${[`"${file}"`, ...quoted.map((arg) => arg.replace(/["&()<>^|]/g, "^$&"))].join(" ")}"`;
}
