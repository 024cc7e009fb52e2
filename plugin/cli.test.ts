import assert from "node:assert/strict";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createSandbox } from "../fixtures/support/sandbox.ts";
import { PLUGIN } from "./description.ts";

test("the command has a version, and help for itself and each command", async (t) => {
  const sandbox = await createSandbox(t);
  assert.equal((await sandbox.runCli(["--version"])).stdout, `${PLUGIN.version}\n`);
  const names = (await sandbox.runCli(["--help"])).stdout.match(/(?<=^ {2})[a-z]+/gm);
  assert.deepEqual(names, ["demo", "doctor", "lint", "refresh", "onboarded"]);
  for (const name of names) {
    const { status, stdout } = await sandbox.runCli([name, "--help"]);
    assert.deepEqual([status, stdout.startsWith(`Usage: patricia-plugin ${name}`)], [0, true]);
  }
});

test("a wrong call exits 2 with a message", async (t) => {
  const sandbox = await createSandbox(t);
  for (const [args, message] of [
    [[], /Usage/],
    [["docter"], /did you mean "doctor"/],
    [["lint", "--nope"], /--nope/],
    [["demo", "extra"], /extra/],
  ]) {
    const { status, stdout, stderr } = await sandbox.runCli(args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

test("the demo plays all five hooks, ignores the user's own set-up, and leaves nothing behind", async (t) => {
  const sandbox = await createSandbox(t);
  const TMPDIR = join(sandbox.home, "tmp");
  mkdirSync(TMPDIR);
  const { status, stdout, stderr } = await sandbox.runCli(["demo"], { env: { TMPDIR } });
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(
    stdout,
    /Sample Shop.*Payments team.*is paused.*connect to Stripe.*is local only.*still local only.*3 searches/s,
  );
  assert.ok(!stdout.includes("\x1b"));
  assert.deepEqual(
    [readdirSync(sandbox.home, { recursive: true }).sort(), sandbox.server.received],
    [["shop", "tmp"], []],
  );
});
