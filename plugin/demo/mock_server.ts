// A mock server, not Patricia: it lists the registry's tools and gives fixed responses to three of them.
import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { type LoopbackServer, sendJson, startLoopbackServer } from "./loopback.ts";

export interface SampleMemory {
  id?: string;
  content: string;
  scope: string;
  score?: number;
}

export interface ReceivedRequest {
  headers: IncomingHttpHeaders;
  method: string;
  name?: string;
  arguments?: Record<string, unknown>;
}

export interface MockServer extends LoopbackServer {
  url: string;
  received: ReceivedRequest[];
}

const SAMPLE_MEMORIES: SampleMemory[] = [
  { id: "m1", scope: "workspace", content: "The Payments team owns billing. Refunds over 500 EUR need Finance." },
  { id: "m2", scope: "workspace", content: "The shop deploys on Tuesdays, from main, after the smoke tests pass." },
  { id: "m3", scope: "personal", content: "Prefers billing changes in small pull requests." },
  { id: "m4", scope: "workspace", content: "Staging is reset from a scrubbed snapshot every night." },
  { id: "m5", scope: "workspace", content: "Incidents are written up within two working days." },
];

/** Starts the mock server on loopback. Given `results`, every search returns them; otherwise it matches on words. */
export async function startMockServer({ results }: { results?: SampleMemory[] } = {}): Promise<MockServer> {
  const received: ReceivedRequest[] = [];
  const loopback = await startLoopbackServer((request, response, body) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    const message = { headers: request.headers, method, name: params?.name, arguments: params?.arguments };
    received.push(message);
    if (id === undefined) return response.writeHead(202).end();
    const result = handleRequest(message, results);
    sendJson(response, { jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: method } }) });
  });
  return { ...loopback, url: `${loopback.origin}/v1/mcp`, received };
}

function handleRequest(message: ReceivedRequest, results?: SampleMemory[]): object | undefined {
  switch (message.method) {
    case "initialize":
      return {
        protocolVersion: "2025-11-25",
        capabilities: { tools: {} },
        serverInfo: { name: "mock", version: "1" },
      };
    case "tools/list":
      return {
        tools: JSON.parse(readFileSync(new URL("../../fixtures/tools-list.json", import.meta.url), "utf8")).tools,
      };
    case "tools/call": {
      const value = callTool(message, results);
      const text = value ? JSON.stringify(value) : "[not_implemented] The mock server has no response for this tool.";
      return { content: [{ type: "text", text }], structuredContent: value, isError: !value };
    }
  }
}

function callTool({ name, arguments: args, headers }: ReceivedRequest, results?: SampleMemory[]): object | undefined {
  const isTenant = headers.authorization?.includes("pat_live_");
  switch (name) {
    case "whoami":
      return {
        workspace: { id: "sample-workspace", name: "Sample Shop" },
        credential: { type: isTenant ? "tenant_api_key" : "personal_mcp_token" },
        actor: isTenant ? null : { id: "sample-user", name: "Sample User", email: "user@example.com" },
      };
    case "search_memory":
      return { results: results ?? searchMemories(String(args?.query)) };
    case "remember":
      return { saved: true };
  }
}

function searchMemories(query: string): SampleMemory[] {
  const stems = query.toLowerCase().match(/\b[a-z]{5}/g) ?? [];
  return SAMPLE_MEMORIES.flatMap((memory) => {
    const hits = stems.filter((stem) => memory.content.toLowerCase().includes(stem)).length;
    return hits > 0 ? { ...memory, score: hits / (hits + 1) } : [];
  });
}
