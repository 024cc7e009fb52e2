import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { rootCertificates } from "node:tls";
import { createSandbox } from "../fixtures/support/sandbox.ts";
import { runHook } from "./demo/run_hook.ts";
import { ROOT, TRIGGERS } from "./description.ts";
import { writeManifests } from "./manifests.ts";

const POWERSHELL_FLAGS = ["-NoProfile", "-NonInteractive", "-Command"];
const SHELLS =
  process.platform === "win32"
    ? {
        "Git Bash": [`${process.env.ProgramFiles}/Git/bin/bash.exe`, "-c"],
        "Windows PowerShell": [
          `${process.env.SystemRoot}/System32/WindowsPowerShell/v1.0/powershell.exe`,
          ...POWERSHELL_FLAGS,
        ],
      }
    : {
        sh: ["/bin/sh", "-c"],
        bash: ["/bin/bash", "-c"],
        "PowerShell 7": [join(ROOT, ".ci/tools/powershell/powershell/pwsh"), ...POWERSHELL_FLAGS],
      };

const UNSET_VARIABLES = [
  ...["NODE_PATH", "NODE_COMPILE_CACHE", "NODE_PRESERVE_SYMLINKS", "NODE_USE_ENV_PROXY"],
  ...["NODE_DEBUG", "NODE_DEBUG_NATIVE", "NODE_V8_COVERAGE", "OPENSSL_CONF"],
];

/** Prints its arguments, its payload and the names of Node's variables, and exits with status 2 at a stop. */
const LAUNCHER = `const { hook_event_name, text } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const names = Object.keys(process.env).filter((name) => /^(?:NODE|OPENSSL)_/.test(name));
console.log(JSON.stringify({ systemMessage: [process.argv[2], text, ...names].join(" ") }));
if (hook_event_name === "Stop") process.exitCode = 2;`;

for (const [name, shell] of Object.entries(SHELLS)) {
  test(`the declared commands in ${name}`, async (t) => {
    const sandbox = await createSandbox(t);
    const env = { ...sandbox.env, POWERSHELL_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
    const { stdout } = spawnSync(shell[0], [...shell.slice(1), "echo ready"], { env, encoding: "utf8" });
    if (stdout?.trim() !== "ready") return t.skip(`${name} is not installed`);

    // PowerShell is given the path inside the command, where it would expand a dollar sign.
    const root = join(
      sandbox.home,
      name.includes("PowerShell") ? "O'Neil (my plugins)" : "O'Neil $HOME (my `plugins`)",
    );
    writeManifests(root);
    sandbox.writeFile(join(root, "hooks/launch.cjs"), LAUNCHER);
    const runAllHooks = (variables) =>
      Promise.all(
        TRIGGERS.map(({ event }) =>
          runHook(
            root,
            { hook_event_name: event, text: "部署" },
            { shell, cwd: sandbox.project, env: { ...env, ...variables } },
          ),
        ),
      );

    await t.test("pass on the event, the payload, the response and a stop's status", async () => {
      assert.deepEqual(
        (await runAllHooks({})).map(({ status, toUser, stderr }) => [status, toUser, stderr]),
        TRIGGERS.map(({ event }) => [event === "Stop" ? 2 : 0, `${event} 部署`, ""]),
      );
    });

    await t.test("unset a project's NODE_OPTIONS, stale or not, and its like, in both hooks files", async () => {
      const preload = sandbox.writeFile("shop/preload.cjs", 'console.log("preloaded")');
      const variables = {
        PLUGIN_ROOT: root,
        NODE_EXTRA_CA_CERTS: sandbox.writeFile("authority.pem", rootCertificates[0]),
        ...Object.fromEntries(UNSET_VARIABLES.map((variable) => [variable, "1"])),
      };
      const runAllWithOptions = async (NODE_OPTIONS) =>
        assert.deepEqual(
          (await runAllHooks({ ...variables, NODE_OPTIONS })).map(({ toUser, stderr }) => toUser + stderr),
          TRIGGERS.map(({ event }) => `${event} 部署 NODE_EXTRA_CA_CERTS`),
        );
      await runAllWithOptions(`--require ${JSON.stringify(preload)}`);

      const { hooks } = JSON.parse(readFileSync(join(root, "hooks/codex-hooks.json"), "utf8"));
      for (const [group] of Object.values(hooks)) {
        const [hook] = group.hooks;
        if (name.includes("PowerShell")) hook.command = hook.commandWindows.replaceAll("{PLUGIN", "{CLAUDE_PLUGIN");
      }
      sandbox.writeFile(join(root, "hooks/hooks.json"), { hooks });
      await runAllWithOptions("--require ./deleted.cjs").finally(() => writeManifests(root));
    });

    await t.test("succeed with a version manager's failing shim, and name it only at a start", async () => {
      for (const shimStatus of [1, 2, 127]) {
        const shim =
          process.platform === "win32" && name.includes("PowerShell")
            ? sandbox.writeFile("shims/node.cmd", `@exit /b ${shimStatus}`)
            : sandbox.writeFile("shims/node", `#!/bin/sh\necho "No version is set" >&2; exit ${shimStatus}`);
        chmodSync(shim, 0o755);
        const [start, ...rest] = await runAllHooks({ PATH: dirname(shim) });
        assert.equal(start.status, 0);
        assert.match(start.toUser, /^Patricia: the node on the PATH does not start.*version manager.*node --version/);
        for (const { status, stdout } of rest) assert.deepEqual([status, stdout], [0, ""]);
      }
    });

    await t.test(
      "start no Node at a scripted stop",
      { skip: name.includes("PowerShell") && "only sh checks" },
      async () => {
        const options = { shell, cwd: sandbox.project, env: { ...env, CLAUDE_CODE_SESSION_ATTENDED: "0" } };
        const { status, stdout } = await runHook(root, { hook_event_name: "Stop" }, options);
        assert.deepEqual([status, stdout], [0, ""]);
      },
    );

    await t.test(
      "start Node under Claude Code only for a command that has an HTTPS URL, and make only a subagent wait",
      { skip: name.includes("PowerShell") && "only sh checks" },
      async () => {
        const options = {
          shell,
          cwd: sandbox.project,
          env: { ...env, CLAUDE_PID: "1", PATH: `${env.PATH}${delimiter}/bin` },
        };
        const runCommand = async (fields) => {
          const { status, stdout, toUser } = await runHook(
            root,
            { hook_event_name: "PreToolUse", tool_name: "Bash", ...fields },
            options,
          );
          return [status, stdout.startsWith('{"async":true}\n'), toUser];
        };
        const text = 'curl "https://example.com/%s" "agent_id" $(touch ran) `touch ran` \\n \'部署\'\n';
        assert.deepEqual(await runCommand({ text }), [0, true, `PreToolUse ${text}`]);
        assert.deepEqual(await runCommand({ text, agent_id: "a1" }), [0, false, `PreToolUse ${text}`]);
        assert.deepEqual(await runCommand({ text: "echo $(pwd)" }), [0, false, ""]);
        assert.deepEqual(
          readdirSync(sandbox.project).filter((file) => file === "ran"),
          [],
        );
      },
    );

    await t.test("succeed with no Node, and say so only at a start", async () => {
      const [start, ...rest] = await runAllHooks({ PATH: sandbox.project });
      assert.equal(start.status, 0);
      assert.match(start.toUser, /^Patricia: .*Node 26 or later/);
      for (const { status, stdout } of rest) assert.deepEqual([status, stdout], [0, ""]);
    });
  });
}
