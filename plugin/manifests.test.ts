import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyPlugin } from "../fixtures/support/copy_plugin.ts";
import { createSandbox } from "../fixtures/support/sandbox.ts";
import { runProcess } from "./demo/run_process.ts";
import { PLUGIN, ROOT } from "./description.ts";
import { renderManifests, writeManifests } from "./manifests.ts";

test("--check passes on the committed manifests, and names one that is out of date", async (t) => {
  const sandbox = await createSandbox(t);
  const root = copyPlugin(join(sandbox.home, "copy"), { packages: true });
  const check = () =>
    runProcess("node", ["node_modules/tsx/dist/cli.mjs", "plugin/write_manifests.ts", "--check"], {
      cwd: root,
      env: sandbox.env,
    });
  assert.equal((await check()).status, 0);
  writeManifests(root, sandbox.server.url);
  const { status, stderr } = await check();
  assert.deepEqual([status, stderr.match(/^\S+/gm)], [1, [".mcp.json", "mcp.json"]]);
});

test("every manifest has the one version, names files that exist, and stores no header", () => {
  for (const [path, text] of renderManifests()) {
    if (path.endsWith("plugin.json")) assert.equal(JSON.parse(text).version, PLUGIN.version);
    for (const [target] of text.matchAll(/(?<="\.\/|ROOT\}\/)[^"\\]*/g))
      assert.ok(existsSync(join(ROOT, target)), `${path}: ${target}`);
    assert.doesNotMatch(text, /"headers"|Bearer/);
  }
  assert.match(readFileSync(join(ROOT, "CHANGELOG.md"), "utf8"), new RegExp(`^# .*\n\n## ${PLUGIN.version}\n`));
});
