import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PLUGIN_ROOT, type Sandbox } from "../../fixtures/support/sandbox.ts";
import { sendJson, startLoopbackServer } from "../../plugin/demo/loopback.ts";
import { expectOutput, measureInterleaved, printTable } from "./measure.ts";

/** The commands, each on a small and a large input. */
export async function benchCommands(sandbox: Sandbox, roundCount: number): Promise<void> {
  const skill = readFileSync(join(PLUGIN_ROOT, "skills/delegating-work/SKILL.md"), "utf8").replace(/\]\(.*?\)/g, "]");
  for (const count of [100, 1000]) {
    for (let index = 0; index < count; index++) {
      const name = index === 0 ? "integrations" : `skill-${index}`;
      sandbox.writeFile(`${count}/skills/${name}/SKILL.md`, skill.replace("name: delegating-work", `name: ${name}`));
    }
  }
  sandbox.writeFile("1000/.mcp.json", { patricia: {} });
  sandbox.writeFile("1000/.mcp-tools/patricia.json", readFileSync(join(PLUGIN_ROOT, "fixtures/tools-list.json")));
  const properties = Object.fromEntries(["a", "b", "c", "d", "e"].map((name) => [name, { type: "string" }]));
  const pagingServer = await startLoopbackServer((_, response, body) => {
    const { id, params } = JSON.parse(body);
    const page = Number(params.cursor ?? 0);
    const tools = Array.from({ length: 100 }, (_, index) => ({
      name: `tool_${page}_${index}`,
      inputSchema: { properties },
    }));
    sendJson(response, { id, result: { tools, nextCursor: page < 19 ? `${page + 1}` : undefined } });
  });

  const createCliTask =
    (expected: RegExp, args: string[], env = {}) =>
    async () =>
      expectOutput((await sandbox.runCli(args, { env })).stdout, expected, args.join(" "));
  const times = await measureInterleaved(
    {
      "doctor, 42 tools": createCliTask(/^ok +tools/m, ["doctor"]),
      "doctor, 2,000 tools": createCliTask(/tool_19_99 added/, ["doctor"], { PATRICIA_MCP_URL: pagingServer.origin }),
      "doctor --prompt, 17 characters": createCliTask(/would send: /, ["doctor", "--prompt", "Who owns billing?"]),
      "doctor --prompt, 100 kB": createCliTask(/would send: /, [
        "doctor",
        "--prompt",
        "Who owns billing? ".repeat(5500),
      ]),
      "demo (which caches nothing)": createCliTask(/In all/, ["demo"]),
      "lint, this plugin (goal 1,000)": createCliTask(/^No findings/, ["lint"]),
      "lint, 100 skills": createCliTask(/^No findings/, ["lint", "--partial", join(sandbox.home, "100")]),
      "lint, 1,000 skills": createCliTask(/^No findings/, ["lint", "--partial", join(sandbox.home, "1000")]),
      "lint --plugin, 1,000 skills": createCliTask(/^No findings/, ["lint", "--plugin", join(sandbox.home, "1000")]),
      "refresh --check, 42 tools": createCliTask(/matches/, ["refresh", "--check"]),
      "refresh --check, 2,000 tools in 20 pages": createCliTask(/2000 tools/, [
        "refresh",
        "--check",
        "--url",
        pagingServer.origin,
      ]),
    },
    roundCount,
  ).finally(pagingServer.close);
  printTable("Commands", ["Command", "ms"], Object.entries(times));
}
