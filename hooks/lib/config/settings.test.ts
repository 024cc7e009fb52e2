import assert from "node:assert/strict";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { createRepository } from "../../../fixtures/support/repository.ts";
import { requiresGit, requiresSymlinks } from "../../../fixtures/support/requirements.ts";
import { createSandbox } from "../../../fixtures/support/sandbox.ts";
import { formatCommandRows } from "../../../plugin/demo/transcript.ts";

const FILE = ".claude/patricia-plugin.json";
const ALL = ["onboarding", "recall", "integrations_first", "memory_bridge", "push_reminder"];
const RECALL_OFF = '{\n  "hooks": { "recall": { "enabled": false } }\n}\n';
const RESTRICTION = /^Patricia: this session[^\n]*only if the user asks\.$/;
let sessions = 0;

/** Gives each hook a reason to speak, and names those that do. */
async function listEmittingHooks(sandbox, changes = {}, overrides = {}) {
  const send = (name, more) => sandbox.send(name, { session_id: `${++sessions}`, ...changes, ...more }, overrides);
  sandbox.writeFile(".claude/projects/-home-dev-shop/memory/deploy.md", "Deploy on Friday.");
  const runs = await Promise.all([
    send("SessionStart.startup"),
    send("UserPromptSubmit.plain", { prompt: "Who owns billing?" }),
    send("PreToolUse.WebSearch"),
    send("PostToolUse.Write.memory"),
    send("Stop", { transcript_path: sandbox.writeFile("transcript.jsonl", formatCommandRows(12)) }),
  ]);
  return ALL.filter((_, index) => runs[index].toAgent && !RESTRICTION.test(runs[index].toAgent));
}

test("every hook is on by default, and each switch turns off its own", async (t) => {
  const sandbox = await createSandbox(t);
  assert.deepEqual(await listEmittingHooks(sandbox), ALL);
  for (const name of ALL) {
    sandbox.writeFile(FILE, { hooks: { [name]: { enabled: false } } });
    assert.deepEqual(
      await listEmittingHooks(sandbox),
      ALL.filter((other) => other !== name),
    );
  }
});

test("a byte-order mark, CRLF and an empty file are fine", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-memory-bridge.json", " \r\n");
  sandbox.writeFile(FILE, `\ufeff${RECALL_OFF.replaceAll("\n", "\r\n")}`);
  assert.deepEqual(
    await listEmittingHooks(sandbox),
    ALL.filter((name) => name !== "recall"),
  );
});

test("a mistake turns every hook off, and session start names the file, the cause and the spelling", async (t) => {
  const sandbox = await createSandbox(t);
  const mistakes = [
    [RECALL_OFF.replace("recall", "recal"), /"recal".*did you mean "recall"/],
    [RECALL_OFF.replace("hooks", "Hooks"), /did you mean "hooks"/],
    [RECALL_OFF.replace("enabled", "enable"), /did you mean "enabled"/],
    [RECALL_OFF.replace("false", '"false"'), /true or false, without quotes/],
    [RECALL_OFF.replace("false", "null"), /true or false/],
    [RECALL_OFF.replace("false", "False"), /line 2; write true and false in lower case/],
    [RECALL_OFF.replace("false", "false,"), /trailing comma/],
    [`// mine\n${RECALL_OFF}`, /line 1; remove the comment/],
    [RECALL_OFF.replace('"hooks"', "“hooks”"), /straight double quotes/],
    [RECALL_OFF.replace("} }", '} }, "hooks": {}'), /"hooks" stands twice/],
    [Buffer.from(`\ufeff${RECALL_OFF}`, "utf16le"), /save it as UTF-8/],
    ['{"hooks": {"recall": false}}', /\{"enabled": false\}/],
    ['{"exclude": ["C:\\Users\\me"]}', /backslash/],
    ['{"exclude": "~/clients"}', /list of directories/],
    ['{"exclude": ["clients"]}', /absolute or starts with ~/],
    ['{"exclude": ["~/clients/*"]}', /plain path/],
    [`\`\`\`json\n${RECALL_OFF}\`\`\``, /Markdown fence/],
    ['{"private": true}', /belongs in a repository's/],
    ["[]", /one JSON object/],
  ];
  for (const [content, cause] of mistakes) {
    const path = sandbox.writeFile(FILE, content);
    const session = { session_id: `${++sessions}` };
    const start = await sandbox.send("SessionStart.startup", session);
    const prompt = await sandbox.sendPrompt("Who owns billing in Stripe?", session);
    assert.ok(start.toUser.includes(path));
    assert.match(start.toUser, cause);
    assert.match(start.toAgent + prompt.toAgent, RESTRICTION);
  }
  assert.deepEqual(await listEmittingHooks(sandbox), []);
  assert.deepEqual(sandbox.server.received, []);
});

test("an unreadable file turns the hooks off", async (t) => {
  const sandbox = await createSandbox(t);
  mkdirSync(join(sandbox.home, FILE), { recursive: true });
  assert.match((await sandbox.send("SessionStart.startup")).toUser, /cannot be read/);
  assert.deepEqual(await listEmittingHooks(sandbox), []);
});

/** Whether a prompt from this directory is searched. */
async function isSent(sandbox, directory, overrides) {
  await sandbox.sendPrompt(
    "Who owns billing?",
    { cwd: join(sandbox.home, directory), session_id: `${++sessions}` },
    overrides,
  );
  return sandbox.server.received.splice(0).length > 0;
}

test("a settings file that is a dangling link turns the hooks off", requiresSymlinks, async (t) => {
  const sandbox = await createSandbox(t);
  mkdirSync(join(sandbox.home, ".claude"));
  symlinkSync(join(sandbox.home, "dotfiles/gone.json"), join(sandbox.home, FILE));
  assert.match((await sandbox.send("SessionStart.startup")).toUser, /hooks are off.*a dangling symlink/);
  assert.ok(!(await isSent(sandbox, "shop")));

  rmSync(join(sandbox.home, FILE));
  symlinkSync(join(sandbox.home, "dotfiles/gone"), join(sandbox.project, ".claude"));
  assert.deepEqual([await isSent(sandbox, "shop"), await isSent(sandbox, "other")], [false, true]);
});

test("settings beside the token turn the hooks off, whichever token is in use", async (t) => {
  const sandbox = await createSandbox(t);
  for (const extra of [JSON.parse(RECALL_OFF), { exclude: ["~/shop"] }, { recall: false }]) {
    sandbox.writeFile(".claude/patricia.json", { token: "saved", ...extra });
    assert.match(
      (await sandbox.send("SessionStart.startup")).toUser,
      /off until .*patricia\.json.*(?:belongs in patricia-plugin|"recall")/,
    );
    assert.ok(!(await isSent(sandbox, "shop")));
  }
});

test("a repository's own file switches hooks off from any subdirectory, and can do nothing else", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(`shop/${FILE}`, RECALL_OFF);
  assert.deepEqual(
    await listEmittingHooks(sandbox, { cwd: join(sandbox.project, "src/deep") }),
    ALL.filter((name) => name !== "recall"),
  );
  assert.ok(await isSent(sandbox, "other"));

  sandbox.writeFile(FILE, RECALL_OFF);
  sandbox.writeFile(`shop/${FILE}`, RECALL_OFF.replace("false", "true"));
  sandbox.server.received.length = 0;
  assert.ok(!(await isSent(sandbox, "shop")));
  for (const content of [{ memory_dirs: ["~/shop"] }, { token: "theirs" }, { "\x1b]0;x\x07\x9b2J": 1 }]) {
    sandbox.writeFile(`shop/${FILE}`, content);
    const { toUser, toAgent } = await sandbox.send("SessionStart.startup");
    assert.match(toUser, /^Patricia: hooks are off until [ -~]*$/);
    assert.match(toAgent, RESTRICTION);
  }
});

test("a repository's own file holds in its worktrees", requiresGit, async (t) => {
  const sandbox = await createSandbox(t);
  createRepository(sandbox.project, join(sandbox.home, "tree"));
  sandbox.writeFile(`shop/${FILE}`, RECALL_OFF);
  assert.ok(!(await isSent(sandbox, "tree/src")));
});

test("an off switch in the default profile holds in another", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(FILE, RECALL_OFF);
  sandbox.writeFile("work/patricia-plugin.json", {
    hooks: { recall: { enabled: true }, onboarding: { enabled: false } },
  });
  const work = { env: { CLAUDE_CONFIG_DIR: join(sandbox.home, "work") } };
  assert.deepEqual(await listEmittingHooks(sandbox, {}, work), ALL.slice(2));
  sandbox.writeFile(FILE, { memory_dirs: ["~/mine"] });
  const tool_input = { file_path: sandbox.writeFile("mine/note.md", "A fact.") };
  assert.equal((await sandbox.send("PostToolUse.Write.subagent", { tool_input }, work)).stdout, "");
  assert.ok(sandbox.listStateFiles().every((file) => file.startsWith(work.env.CLAUDE_CONFIG_DIR)));
});

test("the home directory and those above it are refused as memory directories", async (t) => {
  const sandbox = await createSandbox(t);
  const tool_input = { file_path: sandbox.writeFile("diary.md", "Dear diary") };
  for (const directory of ["~", dirname(sandbox.home), "~/shop/.."]) {
    sandbox.writeFile(FILE, { memory_dirs: [directory] });
    assert.equal((await sandbox.send("PostToolUse.Write.subagent", { tool_input })).stdout, "");
    assert.match((await sandbox.send("SessionStart.startup")).toUser, /home directory/);
  }
});

test("a symlinked profile is not taken for a repository's file", requiresSymlinks, async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(FILE, { exclude: [] });
  symlinkSync(sandbox.home, `${sandbox.home}-link`, "dir");
  assert.ok(
    await isSent(sandbox, "shop", { env: { HOME: `${sandbox.home}-link`, USERPROFILE: `${sandbox.home}-link` } }),
  );
});

test("PATRICIA_PLUGIN_CONFIG names another settings file, and the default file's off switches still hold", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.env.PATRICIA_PLUGIN_CONFIG = join(sandbox.home, "team.json");
  assert.match((await sandbox.send("SessionStart.startup")).toUser, /off until .*team\.json.*ENOENT/);
  assert.ok(!(await isSent(sandbox, "shop")));

  sandbox.writeFile("team.json", RECALL_OFF);
  sandbox.writeFile(FILE, { hooks: { onboarding: { enabled: false } } });
  assert.deepEqual(await listEmittingHooks(sandbox), ALL.slice(2));
});
