import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createSandbox } from "../../fixtures/support/sandbox.ts";
import { ROOT } from "../../plugin/description.ts";

test("on an old Node, a session start and the CLI say which Node was found and which is needed", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.env.PATH = join(ROOT, ".ci/tools/old-node/bin");
  const expected = /needs Node 26 or later, but the first on the PATH is v16\.\S+ \(.*old-node/;
  assert.match((await sandbox.send("SessionStart.startup")).toUser, expected);
  assert.match((await sandbox.runCli(["demo"])).stderr, expected);
  const { status, stdout, stderr } = await sandbox.sendPrompt("Who owns billing?");
  assert.deepEqual([status, stdout, stderr], [0, "", ""]);
});
