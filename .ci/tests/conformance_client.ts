// What the protocol's own suite runs: it lists the tools of the server that it is given, and calls each.
import { connectHttp } from "../../hooks/lib/mcp/client.ts";

const url = process.argv.at(-1);
using request = connectHttp({ url, headers: {}, signal: AbortSignal.timeout(20_000), handshakeFirst: true });
const { tools } = await request("tools/list", {});
for (const { name, inputSchema } of tools) {
  const numbers = Object.keys(inputSchema.properties ?? {}).map((argument) => [argument, 1]);
  await request("tools/call", { name, arguments: Object.fromEntries(numbers) });
}
