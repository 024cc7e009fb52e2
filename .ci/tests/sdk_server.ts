import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

/** Answers one request with the official SDK in stateless mode, as a server whose one tool is "ping_team". */
export async function answerStatelessly(request, response, body) {
  const server = new McpServer({ name: "sdk", version: "1" });
  server.registerTool("ping_team", { description: "Pings." }, () => ({ content: [] }));
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await server.connect(transport);
  await transport.handleRequest(request, response, body);
}
