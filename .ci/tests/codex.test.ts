import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { startMockServer } from "../../plugin/demo/mock_server.ts";
import { ROOT } from "../../plugin/description.ts";
import { installInCodex } from "../hosts/codex.ts";
import { createHostSandbox } from "../hosts/host_sandbox.ts";
import { startScriptedModel } from "../hosts/scripted_model.ts";
import { openTerminal } from "../hosts/terminal.ts";
import { playTypedCommands } from "./typed_commands.ts";

const TRUSTING = ["-s", "danger-full-access", "--dangerously-bypass-hook-trust"];
const useModel = ({ origin }) => ["-c", `model_providers.scripted.base_url="${origin}/v1"`];

/** The default model calls tools from a script, and an older one calls them directly. */
const MODELS = {
  "its default model": {
    config: "",
    banner: /GPT-\d/i,
    callTool: ({ tool, namespace, input }) => ({
      tool: "exec",
      input: `text(await tools.${namespace ? `${namespace}__` : ""}${tool}(${JSON.stringify(input)}))`,
    }),
  },
  "gpt-5.5": {
    config: 'model = "gpt-5.5"\nnotice.model_migrations."gpt-5.5" = "gpt-6-sol"',
    banner: /GPT-5\.5/,
    callTool: (step) => step,
  },
};

for (const [modelName, { config, banner, callTool }] of Object.entries(MODELS)) {
  describe(`Codex with ${modelName}`, async () => {
    const codex = createHostSandbox("codex");
    const runCommand = (cmd) => callTool({ tool: "exec_command", input: { cmd } });
    const addNote = (name) =>
      callTool({
        tool: "apply_patch",
        input: `*** Begin Patch\n*** Add File: notes/${name}.md\n+A fact.\n*** End Patch\n`,
      });
    const server = await startMockServer();

    before(async () => {
      Object.assign(codex.env, { PATRICIA_MCP_URL: server.url, PATRICIA_MCP_TOKEN: PERSONAL_TOKEN });
      mkdirSync(join(codex.home, ".claude"));
      writeFileSync(join(codex.home, ".claude/patricia-plugin.json"), '{"memory_dirs": ["~/shop/notes"]}');
      await installInCodex(codex, codex.stagePlugin(server.url, { packages: false }), { config });
    });
    after(() => server.close());

    test("with no packages, the skills, a tool call and the hooks reach the model", async (t) => {
      assert.ok(
        !readdirSync(join(codex.home, ".codex/plugins"), { recursive: true }).some((path) =>
          path.includes("node_modules"),
        ),
      );
      const model = await startScriptedModel([
        callTool({ tool: "whoami", namespace: "mcp__patricia", input: {} }),
        // A shell function replaces curl, so nothing is sent.
        runCommand("curl() { sleep 1; }; curl https://api.stripe.com/v1/charges"),
        addNote("first"),
        ...Array.from({ length: 12 }, () => runCommand("true")),
        { say: "THE_RESULT" },
      ]);
      t.after(model.close);
      const prompt = "Who owns billing? Check Jira too.";
      const { status, stdout, stderr } = await codex.run([
        "exec",
        "--skip-git-repo-check",
        ...TRUSTING,
        ...useModel(model),
        prompt,
      ]);

      assert.deepEqual([status, stdout, model.requests.length], [0, "THE_RESULT\n", 16]);
      for (const skill of readdirSync(join(ROOT, "skills")))
        assert.ok(model.requests[0].includes(`patricia:${skill}`), skill);
      for (const text of [/Sample Shop/, /Payments team owns billing/, /can connect to Jira/])
        assert.match(model.requests[0], text);
      assert.doesNotMatch(model.requests[0], /is not imported yet/);
      for (const text of [/user@example\.com/, /can connect to Stripe/, /notes\/first\.md<\/patricia-data>/]) {
        assert.match(model.requests.at(-1), text);
      }
      assert.match(stderr, /hook: Stop Completed/);
      assert.doesNotMatch(stderr, /hook: \w+ Failed/);
    });

    test("in the interactive interface the push reminder hides no answer, and reaches the model with the next prompt", async (t) => {
      const model = await startScriptedModel([addNote("second"), { say: "THE_ANSWER" }, { say: "SECOND" }]);
      const terminal = openTerminal(codex, [...TRUSTING, ...useModel(model), "Write it down"]);
      t.after(terminal.close);
      t.after(model.close);
      assert.match(await terminal.waitFor(/worth saving/), /THE_ANSWER.*worth saving/s);
      await terminal.enter("thanks");
      const screen = await terminal.waitFor(/SECOND/);
      t.diagnostic(screen.trim());
      assert.match(screen, /THE_ANSWER/);
      assert.doesNotMatch(screen, /failed|blocked|`remember`/i);
      assert.match(model.requests[0], /is not imported yet/);
      assert.deepEqual(
        model.requests.map((body) => body.includes("still local only")),
        [false, false, true],
      );
    });

    test("in the interactive interface the user sees a recall, and can ask for the status, pause and resume", async (t) => {
      await playTypedCommands(t, server, (model) => openTerminal(codex, [...TRUSTING, ...useModel(model)]), banner);
    });

    test("in Codex's sandbox, doctor points to the typed status and does not blame the network", async (t) => {
      const plugins = join(codex.home, ".codex/plugins");
      const cli = join(
        plugins,
        readdirSync(plugins, { recursive: true }).find((path) => path.endsWith("cli.cjs")),
      );
      const model = await startScriptedModel([
        runCommand(
          `PATRICIA_MCP_URL=${server.url} PATRICIA_MCP_TOKEN=${PERSONAL_TOKEN} ${process.execPath} "${cli}" doctor`,
        ),
        { say: "Done." },
      ]);
      t.after(model.close);
      await codex.run(["exec", "--skip-git-repo-check", "-s", "workspace-write", ...useModel(model), "ok"]);
      assert.match(model.requests.at(-1), /runs in a sandbox with no network/);
      assert.doesNotMatch(model.requests.at(-1), /Check the network|Make it writable/);
    });
  });
}
