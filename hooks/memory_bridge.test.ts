import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createFakeContext } from "../fixtures/support/fake_context.ts";
import { createRandom } from "../fixtures/support/random.ts";
import { requiresSymlinks } from "../fixtures/support/requirements.ts";
import { createSandbox } from "../fixtures/support/sandbox.ts";
import { createSyntheticSecrets } from "../fixtures/support/synthetic_secrets.ts";
import { offerNotes } from "./memory_bridge.ts";

const MEMORY = ".claude/projects/-home-dev-shop/memory";
const NOTE = "Deploy on Friday.\n";

/** Reports a write, as the host does when it has not marked the file as a memory. */
const sendWrite = (sandbox, file_path, overrides) =>
  sandbox.send("PostToolUse.Write.subagent", { tool_input: { file_path } }, overrides);
const isOffered = async (sandbox, path, content = NOTE) =>
  (await sendWrite(sandbox, sandbox.writeFile(path, content))).toAgent.includes("local only");

test("the bridge gives a note's path, never its content, once per note per session", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.env.PATRICIA_MCP_TOKEN = undefined;
  const asTheHostRewritesIt = sandbox.createPayload("PostToolUse.Write.memory").tool_response.content;
  const path = sandbox.writeFile(`${MEMORY}/deploy.md`, asTheHostRewritesIt.replace("  patricia: skip\n", ""));
  const { toAgent } = await sandbox.send("PostToolUse.Write.memory");
  assert.ok(toAgent.includes(path));
  assert.match(toAgent, /local only.*`remember`.*`scope`.*consent/s);
  assert.doesNotMatch(toAgent, /Friday/);
  assert.equal((await sandbox.send("PostToolUse.Edit.memory")).stdout, "");
  assert.notEqual(
    (await sandbox.send("PostToolUse.Edit.memory", { session_id: "2", tool_name: "MultiEdit" })).stdout,
    "",
  );
  assert.equal(sandbox.listStateFiles().filter((file) => file.includes("patricia-memory-bridge-state")).length, 2);
  assert.deepEqual(sandbox.server.received, []);
});

test("the bridge knows every kind of memory directory", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/settings.json", { autoMemoryDirectory: "~/auto" });
  sandbox.writeFile("shop/.claude/settings.local.json", { autoMemoryDirectory: join(sandbox.home, "local") });
  sandbox.writeFile(".claude/patricia-plugin.json", { memory_dirs: ["~/mine"] });
  sandbox.writeFile(".claude/patricia-memory-bridge.json", { memory_dirs: ["~/theirs/"] });
  for (const directory of [
    "auto",
    "local",
    "mine/deep",
    "theirs",
    "shop/.claude/agent-memory-local/a",
    ".claude/agent-memory/a",
  ]) {
    assert.ok(await isOffered(sandbox, `${directory}/n.MD`), directory);
  }
  sandbox.writeFile("notes/n.md", NOTE);
  sandbox.writeFile("shop/.claude/agent-memory/rev/n.md", NOTE);
  for (const name of ["autoMemoryDirectory", "agent-memory"]) {
    assert.match((await sandbox.send(`PostToolUse.Write.${name}`)).toAgent, /n\.md/);
  }
});

test(
  "the bridge sees through a symlinked config directory and a symlinked memory directory",
  requiresSymlinks,
  async (t) => {
    const sandbox = await createSandbox(t);
    const real = sandbox.writeFile("dotfiles/projects/a/memory/one.md", NOTE);
    symlinkSync(join(sandbox.home, "dotfiles"), join(sandbox.home, ".claude"));
    assert.notEqual((await sendWrite(sandbox, real)).toAgent, "");
    assert.equal((await sendWrite(sandbox, join(sandbox.home, ".claude/projects/a/memory/one.md"))).toAgent, "");

    const synced = sandbox.writeFile("synced/two.md", NOTE);
    mkdirSync(join(sandbox.home, "dotfiles/projects/b"));
    symlinkSync(join(sandbox.home, "synced"), join(sandbox.home, "dotfiles/projects/b/memory"));
    assert.notEqual((await sendWrite(sandbox, synced)).toAgent, "");
  },
);

test("the bridge is silent on what is not a note to share", async (t) => {
  const sandbox = await createSandbox(t);
  const cases = [
    ["shop/memory/n.md", NOTE],
    [".claude/projects/a/memory-old/n.md", NOTE],
    [`${MEMORY}/../n.md`, NOTE],
    [`${MEMORY}/n.txt`, NOTE],
    [`${MEMORY}/MEMORY.md`, NOTE],
    [`${MEMORY}/empty.md`, "\ufeff \r\n"],
    [`${MEMORY}/bare.md`, "---\nname: a\n---\n"],
    [`${MEMORY}/secret.md`, `The staging password is ${["tulip", "42"].join("")}.`],
    [`${MEMORY}/long.md`, NOTE.repeat(20_000)],
    [`${MEMORY}/wide.md`, Buffer.from("\ufeff---\npatricia: skip\n---\nbody", "utf16le")],
  ];
  for (const [path, content] of cases) assert.ok(!(await isOffered(sandbox, path, content)), path);
  assert.equal((await sendWrite(sandbox, join(sandbox.home, MEMORY, "missing.md"))).stdout, "");
  for (const name of ["Write.index", "mcp", "mcp.manual-server"])
    assert.equal((await sandbox.send(`PostToolUse.${name}`)).stdout, "");
  const tool_input = { file_path: sandbox.writeFile(`${MEMORY}/real.md`, NOTE) };
  assert.equal((await sandbox.send("PostToolUse.Write.memory", { tool_name: "memory_write", tool_input })).stdout, "");
});

test("the bridge honours a skip mark however it is written, and only in front matter", async (t) => {
  const sandbox = await createSandbox(t);
  const marks = [
    "patricia: skip",
    "Patricia:   'SKIP' # mine",
    '"patricia": "skip"',
    "metadata:\n  type: a\n  patricia: skip",
    "metadata: { type: a, patricia: skip }",
    "patricia:skip",
  ];
  for (const [index, mark] of marks.entries()) {
    assert.ok(
      !(await isOffered(
        sandbox,
        `${MEMORY}/${index}.md`,
        `\ufeff---\nname: a\n${mark}\n---\n${NOTE}`.replaceAll("\n", "\r\n"),
      )),
      mark,
    );
  }
  assert.ok(await isOffered(sandbox, `${MEMORY}/body.md`, "---\nname: a\n---\npatricia: skip\n"));
  assert.ok(await isOffered(sandbox, `${MEMORY}/told.md`, `---\ndescription: |\n  patricia: skip\n---\n${NOTE}`));
});

test("the bridge reads the paths in a Codex patch", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-plugin.json", { memory_dirs: ["~/shop/notes"] });
  for (const name of ["a", "b c", "moved"]) sandbox.writeFile(`shop/notes/${name}.md`, NOTE);
  assert.equal((await sandbox.send("codex/PostToolUse.apply_patch", { tool_response: "Exit code: 1\n" })).stdout, "");
  assert.match((await sandbox.send("codex/PostToolUse.apply_patch")).toAgent, /notes.a\.md/);
  const command =
    "*** Begin Patch\n*** Update File: notes/b c.md\n*** Update File: x.md\n*** Move to: notes/moved.md\n*** End Patch";
  assert.match(
    (await sandbox.send("codex/PostToolUse.apply_patch", { tool_input: { command } })).toAgent,
    /b c\.md.*moved\.md/,
  );
});

test("the bridge is silent on a note in an excluded directory, from a session elsewhere", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-plugin.json", { memory_dirs: ["~/notes"], exclude: ["~/notes/clients"] });
  const slug = join(sandbox.home, "notes/clients/acme").replace(/[^a-z\d]/gi, "-");
  assert.ok(await isOffered(sandbox, "notes/a.md"));
  assert.ok(!(await isOffered(sandbox, `.claude/projects/${slug}/memory/a.md`)));
  assert.ok(!(await isOffered(sandbox, "notes/clients/a.md")));
});

test("the host's memory directory does not count if it is the home directory", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile("shop/.claude/settings.json", { autoMemoryDirectory: "~" });
  assert.ok(!(await isOffered(sandbox, "diary.md")));
});

test("the bridge withholds a note that holds a secret, but not one that speaks of secrets", async (t) => {
  const sandbox = await createSandbox(t);
  const secrets = [
    ...["Deploy with ghp_{a36}.", "Sign with {h64}.", "It takes aB1c2DE{a30}.", "Use postgres://app:{w}@db/shop."],
    ...["password: $x{w}", "Password:\n{w}", "| password | {w} |", "The password is {w} {w}", "Log in with {W}4u&3"],
    ...["DB_PASSWORD={w}", "api_key: {w}{d3}", "The password for the shop is {w}.", "密碼是{w}{d2}", "Card {card4}"],
  ];
  const talk = [
    ...["The password is kept in the vault.", "Set API_KEY=$STRIPE_KEY.", "Tokens expire after 3600 seconds."],
    ...["Fixed in 3f2a9c1d8e7b6a5f4c3d2e1f0a9b8c7d6e5f4a3b.", "The refresh token is rotated.", "Call getUserById2FA."],
  ];
  const notes = [...secrets, ...talk].map((template) => createSyntheticSecrets(template, createRandom(2)).text);
  const offered = await Promise.all(notes.map((note, index) => isOffered(sandbox, `${MEMORY}/${index}.md`, note)));
  assert.deepEqual(
    notes.filter((_, index) => offered[index]),
    talk,
  );
});

test("offerNotes() names five new notes at most, and gives the reason for its silence", () => {
  const context = createFakeContext();
  const write = (...paths) => offerNotes({ paths, isHostMemory: false }, context);
  assert.equal(write(..."abcdefg".split("").map((name) => `memory/${name}.md`)).toAgent.match(/\.md/g).length, 5);
  assert.deepEqual([write("memory/a.md").reason, write("a.md").reason], ["already done", "not in a memory directory"]);
  assert.equal(write("memory/a.md", "memory/g.md").result, "advised");
});
