import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createSandbox, PERSONAL_TOKEN } from "../../../fixtures/support/sandbox.ts";
import { findCredential, isAllowedServerUrl } from "./credential.ts";

test("the token comes from the variable, then the option, then the profile's own file", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia.json", '\ufeff{"token": " from-default\\n"}\r\n');
  sandbox.writeFile("work/patricia.json", { token: "from-work" });
  const unset = { PATRICIA_MCP_TOKEN: undefined, CLAUDE_PLUGIN_OPTION_TOKEN: "" };
  const environments = [
    { PATRICIA_MCP_TOKEN: "from-variable", CLAUDE_PLUGIN_OPTION_TOKEN: "from-option" },
    { ...unset, CLAUDE_PLUGIN_OPTION_TOKEN: "from-option" },
    unset,
    { ...unset, CLAUDE_CONFIG_DIR: join(sandbox.home, "work") },
    { ...unset, CLAUDE_CONFIG_DIR: join(sandbox.home, "tokenless") },
  ];
  for (const env of environments) await sandbox.sendPrompt("Who owns billing?", {}, { env });
  assert.deepEqual(
    sandbox.server.received.map(({ headers }) => headers.authorization),
    ["variable", "option", "default", "work"].map((source) => `Bearer from-${source}`),
  );
});

test("an empty variable suspends the authenticated hooks without a word", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia.json", { token: PERSONAL_TOKEN });
  sandbox.env.PATRICIA_MCP_TOKEN = "";
  assert.equal((await sandbox.send("SessionStart.startup")).stdout, "");
  assert.equal((await sandbox.sendPrompt("Who owns billing?")).stdout, "");
  assert.deepEqual(sandbox.server.received, []);
});

test("a broken token file gets a notice that does not quote the token", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.env.PATRICIA_MCP_TOKEN = undefined;
  for (const content of [
    PERSONAL_TOKEN,
    `{"token": ${PERSONAL_TOKEN}}`,
    { Token: PERSONAL_TOKEN },
    { token: [PERSONAL_TOKEN] },
    { [PERSONAL_TOKEN.slice(0, 20)]: "" },
    { token: `${PERSONAL_TOKEN}\nX-Evil: 1` },
  ]) {
    sandbox.writeFile(".claude/patricia.json", content);
    const { toUser, stdout } = await sandbox.send("SessionStart.startup");
    assert.match(toUser, /patricia\.json/);
    assert.doesNotMatch(stdout, /synthetic/);
  }
  assert.deepEqual(sandbox.server.received, []);
});

test("isAllowedServerUrl() allows only Patricia over HTTPS, and loopback", () => {
  const allowed =
    "https://api.patricia.app/v1/mcp https://EU.API.Patricia.app http://localhost:1 http://127.0.0.9 http://[::1]:2";
  const refused = `http://api.patricia.app https://patricia.app.example.com https://notpatricia.app https://example.com/patricia.app
    https://api.patricia.app@example.com https://me@api.patricia.app https://example.com\\.patricia.app http://127.0.0.1.example.com
    http://localhost.example.com http://0.0.0.0 ftp://localhost api.patricia.app`;
  for (const url of allowed.split(" ")) assert.ok(isAllowedServerUrl(url), url);
  for (const url of refused.split(/\s+/)) assert.ok(!isAllowedServerUrl(url), url);
});

test("findCredential() withholds the token from a refused address, and does not fall back to Patricia's", () => {
  const tokenFile = { source: "patricia.json", token: PERSONAL_TOKEN };
  const found = findCredential({ PATRICIA_MCP_URL: "https://example.com" }, tokenFile);
  assert.equal(found.token, undefined);
  assert.match(found.problem, /PATRICIA_MCP_URL/);
  assert.equal(findCredential({}, tokenFile).url, "https://api.patricia.app/v1/mcp");
});

test("quotes around a token are dropped, wherever it is set", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia.json", { token: `'${PERSONAL_TOKEN}'` });
  for (const env of [
    { PATRICIA_MCP_TOKEN: `"${PERSONAL_TOKEN}"` },
    { PATRICIA_MCP_TOKEN: undefined, CLAUDE_PLUGIN_OPTION_TOKEN: ` “${PERSONAL_TOKEN}” ` },
    { PATRICIA_MCP_TOKEN: undefined },
  ]) {
    await sandbox.sendPrompt("Who owns billing?", {}, { env });
    assert.equal(sandbox.server.received.pop().headers.authorization, `Bearer ${PERSONAL_TOKEN}`);
  }
});

test("PATRICIA_TOKEN_FILE replaces patricia.json, and is reported if it holds no token", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia.json", { token: "from-default" });
  Object.assign(sandbox.env, { PATRICIA_MCP_TOKEN: undefined, PATRICIA_TOKEN_FILE: "~/keys/team.json" });
  assert.match(
    (await sandbox.send("SessionStart.startup")).toUser,
    /PATRICIA_TOKEN_FILE names .*team\.json, which holds no token/,
  );
  assert.deepEqual(sandbox.server.received, []);

  sandbox.writeFile("keys/team.json", { token: "from-named" });
  await sandbox.sendPrompt("Who owns billing?");
  await sandbox.sendPrompt("Who owns billing?", {}, { env: { PATRICIA_MCP_TOKEN: "from-variable" } });
  assert.deepEqual(
    sandbox.server.received.map(({ headers }) => headers.authorization),
    ["Bearer from-named", "Bearer from-variable"],
  );
  assert.match((await sandbox.sendPrompt("patricia: status")).toUser, /from PATRICIA_TOKEN_FILE/);
});
