import { connectHttp, type Endpoint, McpError, type Request } from "../../hooks/lib/mcp/client.ts";
import { type Tool, validateTools } from "./registry.ts";

export const MAX_RESPONSE_BYTES = 20_000_000;
const MAX_PAGES = 1000;
const INTERNAL_ERROR_CODE = -32603;

/** Lists the tools of an HTTP server, and ends the session. */
export async function listTools(endpoint: Endpoint): Promise<Tool[]> {
  using request = connectHttp({ ...endpoint, maxBytes: MAX_RESPONSE_BYTES });
  return await requestTools(request);
}

/** Returns every page of `tools/list`, sorted by name. An incomplete list is an error. */
export async function requestTools(request: Request): Promise<Tool[]> {
  const pages: unknown[][] = [];
  const cursors = new Set<unknown>();
  let cursor: unknown;
  do {
    if ((cursor !== "" && cursors.has(cursor)) || pages.length === MAX_PAGES) {
      throw new McpError("the server's page cursor loops");
    }
    cursors.add(cursor);
    const page =
      cursor === "" ? await requestAfterEmptyCursor(request, pages) : await request("tools/list", { cursor });
    if (!page) break;
    if (!Array.isArray(page.tools)) throw new McpError(`page ${pages.length + 1} holds no list of tools`);
    pages.push(page.tools);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);

  try {
    return validateTools(pages.flat(), { requiresSchemas: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    throw new McpError(`the server's list of tools is invalid: ${(error as Error).message.replace(/\.$/, "")}`);
  }
}

/**
 * An empty string is a valid cursor, but some servers send it on their last page. Such a server rejects it, repeats a
 * page or returns no tools, and the result is then undefined.
 */
async function requestAfterEmptyCursor(
  request: Request,
  pages: unknown[][],
): Promise<Record<string, unknown> | undefined> {
  const getName = (tool: unknown): unknown => (tool as Tool | null)?.name;
  try {
    const page = await request("tools/list", { cursor: "" });
    const knownNames = new Set(pages.flat().map(getName));
    const hasNewTools = Array.isArray(page.tools) && page.tools.some((tool) => !knownNames.has(getName(tool)));
    return hasNewTools ? page : undefined;
  } catch (error) {
    // A failure other than a rejection leaves it unknown whether the list is complete.
    const { code, status } = error instanceof McpError ? error : {};
    if (code === INTERNAL_ERROR_CODE || (code === undefined && status !== 400)) throw error;
  }
}
