import { once } from "node:events";
import { ignoreErrors } from "../../hooks/lib/files.ts";
import {
  createResponseError,
  decodeChunks,
  isResponseTo,
  McpError,
  negotiateProtocol,
  readLines,
  type Send,
} from "../../hooks/lib/mcp/client.ts";
import { MAX_RESPONSE_BYTES, requestTools } from "./list_tools.ts";
import type { Tool } from "./registry.ts";
import { type ProcessOptions, startProcess } from "./start_process.ts";

/** Some servers print a banner, but one that prints other output and then does not respond is not an MCP server. */
const INVALID_OUTPUT_TIMEOUT_MS = 5000;
const MAX_INVALID_LINES = 1000;
const MAX_LOG_LENGTH = 10_000;

/** Starts a server, lists its tools over its standard streams, and stops it whatever the outcome. */
export async function listToolsOverStdio(options: ProcessOptions, signal: AbortSignal): Promise<Tool[]> {
  await using child = startProcess(options);
  const lines = readLines(decodeChunks(child.stdout, MAX_RESPONSE_BYTES));
  const writeMessage = (message: object): boolean =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  // A server that has exited is reported by its exit status, not by the broken pipe.
  child.stdin.on("error", () => {});
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log = (log + text).slice(-MAX_LOG_LENGTH);
  });

  const failure = Promise.withResolvers<never>();
  const rejectWith = (reason: string): void => failure.reject(new McpError(reason));
  child.on("error", ({ code }: NodeJS.ErrnoException) =>
    rejectWith(
      code === "ENOENT" ? "its command or directory was not found" : `its command could not be started (${code})`,
    ),
  );
  child.on("close", (status, exitSignal) =>
    rejectWith(`it exited with ${exitSignal ?? `status ${status}`}${quoteLog(log)}`),
  );
  once(signal, "abort").then(() => rejectWith(`it did not answer in time${quoteLog(log)}`));

  const sendMessage: Send = async (message) => {
    writeMessage(message);
    if (message.id === undefined) return { result: {} };
    const invalidLines: string[] = [];
    const rejectInvalidOutput = (): void =>
      rejectWith(`it wrote something other than MCP to standard output: ${invalidLines[0]}`);
    let timer: NodeJS.Timeout | undefined;
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const { value } = line;
      const response = value.trimStart().startsWith("{") ? ignoreErrors(() => JSON.parse(value)) : undefined;
      if (response && isResponseTo(message.id, response)) {
        clearTimeout(timer);
        if (!response.error) return response;
        const error = createResponseError(response);
        error.message += quoteLog(String(response.error.message ?? ""));
        throw error;
      }
      if (response?.method === "ping") writeMessage({ id: response.id, result: {} });
      if (response?.jsonrpc || !value.trim()) continue;
      timer ??= setTimeout(rejectInvalidOutput, INVALID_OUTPUT_TIMEOUT_MS).unref();
      if (invalidLines.push(value.slice(0, MAX_LOG_LENGTH)) > MAX_INVALID_LINES) break;
    }
    if (invalidLines.length > 0) rejectInvalidOutput();
    return failure.promise;
  };

  return await Promise.race([requestTools(negotiateProtocol(sendMessage, { handshakeFirst: true })), failure.promise]);
}

/** Quotes the line of a server's log that most likely names the cause. */
function quoteLog(log: string): string {
  const lines = log.split(/[\r\n]+/).filter((line) => line.trim());
  // Node prints the source line that threw before the message, and that line may start with "Error." too.
  const line = lines.find((candidate) => /^\W*\w*error\b(?!\.\w)/i.test(candidate)) ?? lines.at(-1);
  return line ? `, after printing: ${line.trim()}` : "";
}
