import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { copyPlugin } from "../../fixtures/support/copy_plugin.ts";
import { getNpmConfig } from "../../fixtures/support/npm_config.ts";
import { TEMP_DIRECTORY } from "../../fixtures/support/temp_directory.ts";
import { type ProcessResult, type RunOptions, runProcess } from "../../plugin/demo/run_process.ts";
import { ROOT } from "../../plugin/description.ts";
import { writeManifests } from "../../plugin/manifests.ts";

/** A real host binary with a temporary home, an empty project and an environment that inherits nothing. */
export interface HostSandbox {
  binary: string;
  home: string;
  project: string;
  env: NodeJS.ProcessEnv;
  run(args: string[], options?: Partial<RunOptions>): Promise<ProcessResult>;
  /** Runs a step of set-up, and throws if it fails. */
  runOrThrow(args: string[]): Promise<string>;
  /** Puts a shell script on the PATH, ahead of any program of that name. */
  stub(program: string, script: string): void;
  /** Copies the plugin into the home, with manifests that point at a loopback server. */
  stagePlugin(serverUrl: string, options: { packages: boolean }): string;
}

const CLAUDE_BINARY = `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`;

/** Both Claude Codes claim the name `claude` in .bin, and neither's install script is run. */
const BINARIES = {
  claude: CLAUDE_BINARY,
  "claude-oldest": `claude-code-oldest/node_modules/${CLAUDE_BINARY}`,
  codex: ".bin/codex",
  grok: "@xai-official/grok-linux-x64/bin/grok.br",
};

export function createHostSandbox(name: keyof typeof BINARIES): HostSandbox {
  const home = mkdtempSync(join(TEMP_DIRECTORY, `${name}-`));
  const project = join(home, "shop");
  const stubDirectory = join(home, "bin");
  for (const directory of [project, stubDirectory, join(home, "tmp"), join(home, `.${name}`)]) mkdirSync(directory);
  writeFileSync(join(home, ".npmrc"), getNpmConfig());

  const installedPath = join(ROOT, ".ci/node_modules", BINARIES[name]);
  const binary = installedPath.endsWith(".br")
    ? decompressBinary(installedPath, join(stubDirectory, name))
    : installedPath;
  const env: NodeJS.ProcessEnv = {
    HOME: home,
    TMPDIR: join(home, "tmp"),
    PATH: [stubDirectory, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    LANG: "C.UTF-8",
    ANTHROPIC_API_KEY: "synthetic",
    // Nothing listens here. A test that needs a model names its own.
    ANTHROPIC_BASE_URL: "http://127.0.0.1:9",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const run: HostSandbox["run"] = (args, options) =>
    runProcess(binary, args, { cwd: project, ...options, env: { ...env, ...options?.env } });
  return {
    binary,
    home,
    project,
    env,
    run,
    async runOrThrow(args) {
      const { status, stdout, stderr } = await run(args);
      if (status !== 0) throw new Error(`"${name} ${args.join(" ")}" exited with ${status}: ${stdout}${stderr}`);
      return stdout;
    },
    stub: (program, script) => writeFileSync(join(stubDirectory, program), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
    stagePlugin(serverUrl, options) {
      const root = copyPlugin(join(home, "staged plugin"), options);
      writeManifests(root, serverUrl);
      return root;
    },
  };
}

/** Grok ships compressed, and its own installer would unpack it into the real home directory. */
function decompressBinary(compressed: string, target: string): string {
  writeFileSync(target, brotliDecompressSync(readFileSync(compressed)), { mode: 0o755 });
  return target;
}

/** A PATH with the system's programs but for Node, which may well be among them. */
export function createPathWithoutNode({ home }: HostSandbox): string {
  const directory = mkdtempSync(join(home, "no-node-"));
  for (const name of readdirSync("/usr/bin"))
    if (name !== "node") symlinkSync(join("/usr/bin", name), join(directory, name));
  return directory;
}
