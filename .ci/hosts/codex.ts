import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { HostSandbox } from "./host_sandbox.ts";

/** Points Codex at a model on loopback, trusts the project, and installs the plugin in `pluginRoot`. */
export async function installInCodex(
  codex: HostSandbox,
  pluginRoot: string,
  { modelOrigin = "http://127.0.0.1:9", config = "" } = {},
): Promise<void> {
  writeFileSync(
    join(codex.home, ".codex/config.toml"),
    `${config}
model_provider = "scripted"
check_for_update_on_startup = false
chatgpt_base_url = "http://127.0.0.1:9"
analytics.enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${modelOrigin}/v1"
wire_api = "responses"
[plugins."patricia@patricia".mcp_servers.patricia]
default_tools_approval_mode = "approve"
[projects.${JSON.stringify(codex.project)}]
trust_level = "trusted"
`,
  );
  await codex.runOrThrow(["plugin", "marketplace", "add", pluginRoot]);
  await codex.runOrThrow(["plugin", "add", "patricia@patricia"]);
}
