import assert from "node:assert/strict";
import { chmodSync, linkSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  createAgent,
  createMatcher,
  createProject,
  createRecording,
  createTool,
  formatUnknownTool,
  lintSkill,
  PLUGIN_FILES,
  PREFIX,
  runLint,
} from "../fixtures/support/lint_fixtures.ts";
import { requiresSymlinks } from "../fixtures/support/requirements.ts";

const SKILL = "skills/a/SKILL.md";
const requiresFileModes = { skip: process.platform === "win32" && "Windows has no file modes" };

async function createPlugin(t, files) {
  const sandbox = await createProject(t, { ...PLUGIN_FILES, ...files });
  const getPath = (path) => join(sandbox.project, path);
  return {
    getPath,
    runFix: (...args) => runLint(sandbox, ["--plugin", ".", "--fix", ...args]),
    readFile: (path = SKILL) => readFileSync(getPath(path), "utf8"),
  };
}

test("--fix corrects prefixes, tools and arguments, and reports what remains", async (t) => {
  const { runFix, readFile } = await createPlugin(t, {
    [SKILL]: "mcp__notes__serch_notes `get-note` `search_notes(limt: 1)` the `shred` tool",
    ...createAgent("tools: Bash(get_note x), get_note, mcp__notes"),
    ...createMatcher("mcp__notes__get_note|mcp__notes__cuont$|mcp__notes__(tag_note|search_notes)"),
  });
  const { status, messages, stderr } = await runFix();
  assert.equal(readFile(), `${PREFIX}search_notes \`get_note\` \`search_notes(limit: 1)\` the \`shred\` tool`);
  assert.ok(readFile("agents/a.md").includes(`tools: Bash(get_note x), ${PREFIX}get_note, mcp__plugin_jotter_notes\n`));
  assert.ok(
    readFile("hooks/hooks.json").includes(`"${PREFIX}get_note|${PREFIX}count$|${PREFIX}(tag_note|search_notes)"`),
  );
  assert.deepEqual([status, messages, stderr], [1, [formatUnknownTool("shred")], "Fixed 10 findings in 3 files.\n"]);
});

test("--fix exits 0 when nothing remains, and standard output stays valid JSON", async (t) => {
  const { runFix } = await createPlugin(t, { [SKILL]: "`serch_notes`" });
  const { status, stdout } = await runFix("--format", "json");
  assert.deepEqual([status, JSON.parse(stdout).findings], [0, []]);
});

test("--fix also corrects what its first edits reveal", async (t) => {
  const { runFix, readFile } = await createPlugin(t, { [SKILL]: "`serch_notes(limt: 1)`" });
  assert.deepEqual(
    [(await runFix()).stderr, readFile()],
    ["Fixed 2 findings in 1 file.\n", "`search_notes(limit: 1)`"],
  );
});

test("--fix works with the strict preset", async (t) => {
  assert.equal((await lintSkill(t, "`serch_notes`", { args: ["--fix"] })).status, 0);
});

const AMBIGUOUS_CASES = {
  "a name that is close to two tools": ["`get_nodes`", "get_notes", "get_node"],
  "another verb": ["`set_note`", "get_note"],
  "a negation": ["`unarchive_all_notes`", "archive_all_notes"],
  "another version number": ["`list_notes_v1`", "list_notes_v2"],
  "a name with a word more": ["The `get_note_body` tool", "get_note"],
  "a prefix that may have absorbed the tool's name": ["mcp__notes_get_note", "get_note"],
  "a prefix that may have absorbed a tool's name that ends in the server's": [
    "mcp__notes_search_notes",
    "search_notes",
  ],
  "a name after another host's prefix": ["---\ntools: mcp_notes_get_note\n---\n", "get_note"],
  "an unqualified name in camel case": ["The `getNote` tool", "get_note"],
  "an argument in prose": ["`get_note` returns `note_ib`.", createTool("get_note", { note_id: {} })],
  "an argument in the singular": ["`get_note(note_id: 1)`", createTool("get_note", { note_ids: {} })],
  "an argument that the call already has": ["`get_note(limit: 1, limt: 2)`", createTool("get_note", { limit: {} })],
};

for (const [name, [text, ...tools]] of Object.entries(AMBIGUOUS_CASES)) {
  test(`--fix does not change ${name}`, async (t) => {
    const { runFix, readFile } = await createPlugin(t, { [SKILL]: text, ...createRecording(...tools) });
    assert.deepEqual([(await runFix()).status, readFile()], [1, text]);
  });
}

test("--fix does not change a suppressed line", async (t) => {
  const { runFix, readFile } = await createPlugin(t, { [SKILL]: "`serch_notes` <!-- patricia-ignore -->" });
  await runFix();
  assert.match(readFile(), /serch_notes/);
});

test("--fix preserves the byte order mark, mixed line endings and non-ASCII text", async (t) => {
  const text = "\ufeff🙂 é `serch_notes`\r\nb\r`serch_notes`  \n\t`serch_notes`";
  const { runFix, readFile } = await createPlugin(t, { [SKILL]: text });
  await runFix();
  assert.equal(readFile(), text.replaceAll("serch", "search"));
});

test("--fix does not rewrite a file that is not valid UTF-8", async (t) => {
  const bytes = Buffer.from("café `serch_notes`", "latin1");
  const { runFix, getPath } = await createPlugin(t, { [SKILL]: bytes });
  const { status, stderr } = await runFix();
  assert.match(stderr, /cannot fix skills\/a\/SKILL.md: it is not valid UTF-8/);
  assert.deepEqual([status, readFileSync(getPath(SKILL))], [1, bytes]);
});

test("--fix preserves a file's mode, and skips read-only and hard-linked files", requiresFileModes, async (t) => {
  const text = `${PREFIX}cuont`;
  const { runFix, getPath, readFile } = await createPlugin(t, {
    "hooks/a.sh": text,
    "hooks/b.sh": text,
    "hooks/c.sh": text,
  });
  chmodSync(getPath("hooks/a.sh"), 0o775);
  chmodSync(getPath("hooks/b.sh"), 0o444);
  linkSync(getPath("hooks/c.sh"), getPath("../c.sh"));
  assert.match((await runFix()).stderr, /b\.sh: it is read-only\n.*c\.sh: it has other hard links/);
  assert.deepEqual(
    ["a", "b", "c"].map((name) => readFile(`hooks/${name}.sh`)),
    [`${PREFIX}count`, text, text],
  );
  assert.equal(statSync(getPath("hooks/a.sh")).mode & 0o777, 0o775);
  assert.deepEqual(readdirSync(getPath("hooks")), ["a.sh", "b.sh", "c.sh"]);
});

test("--fix preserves symlinks, and changes no file outside the directory", requiresSymlinks, async (t) => {
  const text = "`serch_notes`";
  const outsidePaths = ["../outside.md", "../agents/a.md", "../extra.md"];
  const files = Object.fromEntries(["shared.md", ...outsidePaths].map((path) => [path, text]));
  const { runFix, getPath, readFile } = await createPlugin(t, files);
  mkdirSync(getPath("commands"));
  symlinkSync("../shared.md", getPath("commands/inside.md"));
  symlinkSync("../../outside.md", getPath("commands/outside.md"));
  symlinkSync("../agents", getPath("agents"));
  const { status, stderr } = await runFix("../extra.md");
  assert.deepEqual([status, stderr.match(/a path outside/g).length], [1, 3]);
  assert.deepEqual([readFile("shared.md"), ...outsidePaths.map(readFile)], ["`search_notes`", text, text, text]);
  assert.ok(lstatSync(getPath("commands/inside.md")).isSymbolicLink());
});
