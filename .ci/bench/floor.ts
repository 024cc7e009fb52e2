import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** An expression that makes one request to the mock server, and reads the response. */
export const FETCH_ONCE = `fetch(String(process.env.PATRICIA_MCP_URL), {
  method: "POST",
  body: '{"id": 1, "method": "tools/call", "params": {"name": "whoami"}}',
}).then((response) => response.text())`;

const EMPTY_ENTRY = "export function main(): void {}";

/** Takes the hooks out of a copy of the plugin, to show what the design costs before any of our code runs. */
export function replaceEntryScripts(root: string, promptEntry: string): string {
  for (const event of ["start", "tool", "write", "stop"])
    writeFileSync(join(root, `hooks/on_${event}.ts`), EMPTY_ENTRY);
  writeFileSync(join(root, "hooks/on_prompt.ts"), promptEntry);
  return root;
}
