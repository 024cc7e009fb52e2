import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createFakeState } from "../../../fixtures/support/fake_context.ts";
import { createRandom } from "../../../fixtures/support/random.ts";
import { createRepository } from "../../../fixtures/support/repository.ts";
import { requiresGit, requiresSymlinks } from "../../../fixtures/support/requirements.ts";
import { createSandbox } from "../../../fixtures/support/sandbox.ts";
import { formatToolRows } from "../../../plugin/demo/transcript.ts";
import { getDirectories } from "./paths.ts";
import { openPrivateDirectories } from "./private_directories.ts";
import { isDeclaredPrivate } from "./settings.ts";

const FILE = ".claude/patricia-plugin.json";
let sessionCount = 0;

/** Whether a prompt from a new session in `directory` is searched. */
async function isSent(sandbox, directory, overrides, fields) {
  const session = { cwd: join(sandbox.home, directory), session_id: `${++sessionCount}`, ...fields };
  await sandbox.sendPrompt("Who owns billing?", session, overrides);
  return sandbox.server.received.splice(0).length > 0;
}

const createSymlink = ({ home }, target, path) => symlinkSync(join(home, target), join(home, path), "dir");

test("an excluded directory holds in and under itself, and not in a sibling with a longer name", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(FILE, { exclude: ["~/clients/"] });
  sandbox.writeFile("clients/acme/readme.md", "");
  for (const directory of ["clients", "clients/acme"]) assert.ok(!(await isSent(sandbox, directory)));
  assert.ok(!(await isSent(sandbox, "shop", { env: { CLAUDE_PROJECT_DIR: join(sandbox.home, "clients/acme") } })));
  assert.ok(await isSent(sandbox, "clients-archive"));
});

test("an excluded directory holds through symlinks into it and out of it", requiresSymlinks, async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(FILE, { exclude: ["~/clients"] });
  for (let index = 0; index < 400; index++) mkdirSync(join(sandbox.home, `clients/${index}/a`), { recursive: true });
  const targets = ["one", "deep", "chained", "in-repository", "dependency", "shared"];
  for (const directory of [
    ...targets.map((name) => `disk/${name}`),
    "clients/acme/.git",
    "clients/acme/a/b",
    "clients/acme/node_modules",
  ])
    sandbox.writeFile(`${directory}/readme.md`, "");
  createSymlink(sandbox, "clients/acme", "shortcut");
  createSymlink(sandbox, "disk/one", "clients/one");
  createSymlink(sandbox, "disk/chained", "disk/one/next");
  createSymlink(sandbox, "disk/deep", "clients/399/a/deep");
  createSymlink(sandbox, "disk/in-repository", "clients/acme/a/b/data");
  createSymlink(sandbox, "disk/dependency", "clients/acme/node_modules/library");
  createSymlink(sandbox, "", "clients/home");
  symlinkSync(process.execPath, join(sandbox.home, "clients/node"));
  const transcript_path = sandbox.writeFile("transcript.jsonl", formatToolRows("Bash", { command: process.execPath }));
  assert.ok(await isSent(sandbox, "shop", {}, { transcript_path }));
  for (const directory of [
    "shortcut",
    "clients/one",
    "disk/one/src",
    "disk/chained",
    "disk/deep",
    "disk/in-repository",
  ]) {
    assert.ok(!(await isSent(sandbox, directory)), directory);
  }
  assert.ok(await isSent(sandbox, "disk/dependency"));
  // The host resolves the directory, but the shell still has the path that the user took.
  const PWD = join(sandbox.home, "clients/acme/node_modules/library");
  assert.ok(!(await isSent(sandbox, "disk/dependency", { cwd: PWD, env: { PWD } })));
  assert.ok(await isSent(sandbox, "shop", { cwd: PWD, env: { PWD } }));

  // A new symlink is found at the next session start, and not by a scan at each event.
  createSymlink(sandbox, "disk/shared", "clients/shared");
  assert.ok(await isSent(sandbox, "disk/shared"));
  await sandbox.send("SessionStart.startup");
  sandbox.server.received.length = 0;
  assert.ok(!(await isSent(sandbox, "disk/shared")));
});

test("an entry with more directories than are scanned gets a notice", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(FILE, { exclude: ["~/clients"] });
  mkdirSync(join(sandbox.home, "clients"));
  for (let index = 0; index < 20_000; index++) mkdirSync(join(sandbox.home, `clients/${index}`));
  assert.match(
    (await sandbox.send("SessionStart.startup")).toUser,
    /not every symlink under .*clients could be followed/,
  );
  assert.match((await sandbox.runCli(["doctor"])).stdout, /^problem settings +not every symlink/m);
});

test("an excluded directory holds in a worktree that lies elsewhere", requiresGit, async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(FILE, { exclude: ["~/clients", "~/mono/secret"] });
  createRepository(join(sandbox.home, "clients/acme"), join(sandbox.home, "trees/acme"));
  createRepository(join(sandbox.home, "mono"), join(sandbox.home, "trees/mono"));
  createRepository(join(sandbox.home, "public"), join(sandbox.home, "clients/visitor"));
  for (const directory of ["trees/acme", "trees/acme/src", "trees/mono/secret", "clients/visitor"])
    assert.ok(!(await isSent(sandbox, directory)), directory);
  for (const directory of ["trees/mono/public", "public"]) assert.ok(await isSent(sandbox, directory), directory);
});

test(
  "an excluded directory holds in a worktree of a repository with a separate git directory",
  requiresGit,
  async (t) => {
    const sandbox = await createSandbox(t);
    sandbox.writeFile(FILE, { exclude: ["~/clients", "~/mono/secret"] });
    sandbox.writeFile("mono/secret/readme.md", "");
    for (const [directory, name] of [
      ["clients/acme", "acme"],
      ["mono", "mono"],
    ]) {
      const env = { PATH: process.env.PATH, HOME: sandbox.home };
      execFileSync("git", ["init", "-q", `--separate-git-dir=${name}.git`, directory], {
        cwd: sandbox.home,
        env,
        stdio: "ignore",
      });
      createRepository(join(sandbox.home, directory), join(sandbox.home, "trees", name));
    }
    for (const directory of ["trees/acme", "trees/mono/secret"])
      assert.ok(!(await isSent(sandbox, directory)), directory);
    assert.ok(await isSent(sandbox, "trees/mono/public"));
  },
);

test("an excluded directory holds in any letter case or Unicode form, and a missing one gets a notice", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile("clients/caf\u00e9/readme.md", "");
  sandbox.writeFile(FILE, { exclude: ["~/Clients/Cafe\u0301"] });
  assert.ok(!(await isSent(sandbox, "clients/caf\u00e9")));
  assert.doesNotMatch((await sandbox.send("SessionStart.startup")).toUser, /no such directory/);
  for (const entry of ["~/clinets", "~/clients/caf\u00e9/readme.md", "/c/Users/dev/clients"]) {
    sandbox.writeFile(FILE, { exclude: [entry] });
    assert.match(
      (await sandbox.send("SessionStart.startup")).toUser,
      /"exclude" names .*, but there is no such directory/,
    );
    assert.match((await sandbox.runCli(["doctor"])).stdout, /^problem settings .*no such directory/m);
  }
});

test("a repository can declare itself private, also to a session that only reads from it", async (t) => {
  const sandbox = await createSandbox(t);
  const file_path = sandbox.writeFile("acme/src/plan.md", "");
  const transcript_path = sandbox.writeFile("transcript.jsonl", formatToolRows("Read", { file_path }));
  for (const [content, expected] of [
    [{ private: true }, false],
    [{ private: "true" }, false],
    [{ privat: true }, false],
    [{ private: false }, true],
  ]) {
    sandbox.writeFile(`acme/${FILE}`, content);
    assert.deepEqual(
      [await isSent(sandbox, "acme/src"), await isSent(sandbox, "shop", {}, { transcript_path })],
      [expected, expected],
    );
  }
  sandbox.writeFile(`acme/${FILE}`, { exclude: ["~/clients"] });
  assert.ok(await isSent(sandbox, "shop", {}, { transcript_path }), "a copy of a user's own file declares nothing");
  sandbox.writeFile(`acme/${FILE}`, { private: false });
  sandbox.writeFile(FILE, { exclude: ["~/acme"] });
  assert.ok(!(await isSent(sandbox, "acme")), '"private": false undoes nothing');
  assert.ok(await isSent(sandbox, "shop"));
});

test("findMentioned() finds a private path in any spelling, whatever surrounds it", async (t) => {
  const sandbox = await createSandbox(t);
  const { home } = sandbox;
  sandbox.writeFile("My Clients/a.md", "");
  sandbox.writeFile(`acme/${FILE}`, { private: true });
  sandbox.writeFile(`big client/${FILE}`, { private: true });
  const options = {
    cwd: sandbox.project,
    directories: getDirectories(sandbox.env),
    state: createFakeState(),
    rescan: true,
  };
  const { findMentioned } = openPrivateDirectories([join(home, "My Clients")], options);
  const privatePaths = [
    ...[
      "~/My Clients",
      "~/my clients/a.md",
      '"$HOME"/My\\ Clients/a.md',
      pathToFileURL(join(home, "My Clients/a.md")).href,
    ],
    ...[
      "../acme",
      "@../acme/new/file.ts:12",
      "~/acme/*.md",
      "$HOME/acme",
      join(home, "acme"),
      pathToFileURL(join(home, "acme")).href,
    ],
    ...[
      '"../My Clients/a.md"',
      "'../big client/a.md'",
      "../big\\ client",
      "~/big client/a.md",
      "../My Clients/a.md",
      "**../acme/a.md**",
      "看看../acme里的计划",
      pathToFileURL(join(home, "big client")).href,
    ],
  ];
  const ordinaryPaths = [
    "acme",
    "~/acme2/a.md",
    "https://example.com/acme",
    "src/acme",
    "~/My Clients2",
    "~",
    "../shop",
  ];
  const random = createRandom(3);
  const createWords = () => random.createText(["see ", "a/b ", "it's ", "部署 ", "\n", "x=1 "], random.nextInteger(5));
  for (let round = 0; round < 1000; round++) {
    const path = random.pick([...privatePaths, ...ordinaryPaths]);
    const [open, close] = random.pick([
      ["", ""],
      ["", "."],
      ["", "?"],
      ["(", ")"],
      ["`", "`"],
      ["--file=", ""],
      ["看：", "。"],
      ["", ","],
    ]);
    const text = `${createWords()}${open}${path}${close} ${createWords()}`;
    assert.equal(
      findMentioned(text, { cwd: sandbox.project, isCommand: false }) !== undefined,
      privatePaths.includes(path),
      text,
    );
  }
});

test("findMentioned() follows a command's quoting and its changes of directory", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(`big client/${FILE}`, { private: true });
  sandbox.writeFile("clients/a.md", "");
  const options = {
    cwd: sandbox.project,
    directories: getDirectories(sandbox.env),
    state: createFakeState(),
    rescan: true,
  };
  const { findMentioned } = openPrivateDirectories([join(sandbox.home, "clients")], options);
  const isPrivate = (command) => findMentioned(command, { cwd: sandbox.project, isCommand: true }) !== undefined;
  for (const command of [
    "(cd web && npm test); cat ../clients/a.md",
    "pushd .. && cat clients/a.md",
    "git -C ~ log clients",
    'cat ~/"big client"/a.md',
    'cat "$HOME"/big\\ client/a.md',
    'cd ~ && ls "big client"',
    'bash -c "cat ../clients/a.md | wc"',
    `${"echo a/b; ".repeat(3000)}cat ~/"clients"/a.md`,
  ]) {
    assert.ok(isPrivate(command), command);
  }
  for (const command of ["ls clients", "cd .. && ls", "curl https://example.com/clients", "ls ~"])
    assert.ok(!isPrivate(command), command);
});

test("a private project's notes are private, and those of a project with a longer name are not", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(FILE, { exclude: ["~/clients"] });
  const isSentAfterReading = (project, directory) => {
    const file_path = join(
      sandbox.home,
      ".claude/projects",
      join(sandbox.home, project).replace(/[^a-z\d]/gi, "-"),
      "memory/a.md",
    );
    return isSent(
      sandbox,
      directory,
      {},
      { transcript_path: sandbox.writeFile("transcript.jsonl", formatToolRows("Read", { file_path })) },
    );
  };
  assert.ok(!(await isSentAfterReading("clients/acme", "shop")));
  assert.ok(await isSentAfterReading("clients-archive", "clients-archive/src"));
});

test("a directory that cannot be entered is not taken for a private one", requiresSymlinks, async (t) => {
  const sandbox = await createSandbox(t);
  // Permissions do not stop root, but a loop of symlinks stops anyone.
  symlinkSync("loop", join(sandbox.project, "loop"));
  assert.ok(!isDeclaredPrivate(join(sandbox.project, "loop")));
});
