import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { TEMP_DIRECTORY } from "../../fixtures/support/temp_directory.ts";
import { runProcess } from "../../plugin/demo/run_process.ts";
import { ROOT } from "../../plugin/description.ts";

const SUITE = join(ROOT, ".ci/node_modules/@modelcontextprotocol/conformance/dist/index.js");

/** The scenarios that listing and calling tools involves, with the checks that must have run and passed. */
const PASSING_SCENARIOS = {
  initialize: ["mcp-client-initialization"],
  tools_call: ["tool-add-numbers"],
  "sse-retry": ["client-sse-graceful-reconnect", "client-sse-last-event-id"],
  // This one passes only because the client never signs in.
  "auth/resource-mismatch": ["resource-mismatch-rejected"],
};
const EXPECTED_FAILURES = [
  [/^auth\//, "the client sends the token that it is given, and OAuth is the host's"],
  [/^elicitation/, "the client has nobody to ask, and declares no such capability"],
];

function runSuite(...args) {
  const env = { PATH: [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter), HOME: TEMP_DIRECTORY };
  return runProcess(process.execPath, [SUITE, ...args], { env, cwd: ROOT });
}

async function runScenario(scenario) {
  const outputDirectory = mkdtempSync(join(TEMP_DIRECTORY, "conformance-"));
  const command = "node .ci/tests/conformance_client.ts";
  const { status, stderr } = await runSuite(
    "client",
    "--command",
    command,
    "--scenario",
    scenario,
    "-o",
    outputDirectory,
  );
  const file = readdirSync(outputDirectory, { recursive: true }).find((path) => path.endsWith("checks.json"));
  return { status, stderr, checks: JSON.parse(readFileSync(join(outputDirectory, file), "utf8")) };
}

const scenarios = (await runSuite("list", "--client")).stdout.match(/(?<=^ +- )\S+/gm);

for (const [scenario, required] of Object.entries(PASSING_SCENARIOS)) {
  test(`the client passes ${scenario}`, async () => {
    const { stderr, checks } = await runScenario(scenario);
    assert.doesNotMatch(stderr, /CLIENT (?:EXITED|TIMED OUT)/);
    for (const id of required) assert.equal(checks.find((check) => check.id === id)?.status, "SUCCESS", id);
    // A busy machine can make a reconnection late, but never early.
    const failures = checks.filter(
      ({ status, errorMessage }) => /FAILURE|WARNING/.test(status) && !/ late /.test(errorMessage),
    );
    assert.deepEqual(failures, []);
  });
}

for (const scenario of scenarios.filter((name) => !(name in PASSING_SCENARIOS))) {
  const [, reason] = EXPECTED_FAILURES.find(([pattern]) => pattern.test(scenario)) ?? [];
  test(`the client is expected to fail ${scenario}: ${reason}`, async () => {
    assert.ok(reason, "a new scenario must be passed, or listed with a reason");
    const { status, checks } = await runScenario(scenario);
    assert.deepEqual([status, checks.length > 0], [1, true]);
  });
}
