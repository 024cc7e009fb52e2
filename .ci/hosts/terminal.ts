import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ignoreErrors } from "../../hooks/lib/files.ts";
import type { HostSandbox } from "./host_sandbox.ts";

export interface Terminal {
  /** Types a line and presses Enter. */
  enter(line: string): Promise<void>;
  /** Presses one key, by tmux's name for it. */
  press(key: string): void;
  /** Resolves with all that has been shown, once it matches. */
  waitFor(pattern: RegExp): Promise<string>;
  /** Closes the terminal, and waits for the host to finish writing its files. */
  close(): Promise<void>;
}

/** Runs a host in a terminal, on a tmux server of its own. */
export function openTerminal(host: HostSandbox, args: string[], env: NodeJS.ProcessEnv = {}): Terminal {
  const runTmux = (...command: string[]): string =>
    execFileSync("tmux", ["-u", "-S", join(host.home, "tmux"), ...command], {
      cwd: host.project,
      env: { ...host.env, ...env },
      encoding: "utf8",
    });
  // The shell outlives the host, so that its last output can be read.
  runTmux("new-session", "-d", "-x", "110", "-y", "60", "sh", "-c", '"$@"; sleep 60', "sh", host.binary, ...args);
  return {
    async enter(line) {
      runTmux("send-keys", "-l", line);
      await sleep(500);
      runTmux("send-keys", "Enter");
    },
    press: (key) => void runTmux("send-keys", key),
    async waitFor(pattern) {
      for (let attempt = 0; ; attempt++) {
        const screen = runTmux("capture-pane", "-p", "-J", "-S", "-");
        if (pattern.test(screen)) return screen;
        if (attempt === 300) throw new Error(`The screen never matched ${pattern}:\n${screen}`);
        await sleep(100);
      }
    },
    async close() {
      const processGroup = -Number(runTmux("display-message", "-p", "#{pane_pid}"));
      runTmux("kill-server");
      for (let attempt = 0; attempt < 50 && ignoreErrors(() => process.kill(processGroup, 0)); attempt++)
        await sleep(100);
    },
  };
}
