import { ignoreErrors } from "../files.ts";

type Json = Record<string, unknown>;
type Fields = Record<string, string>;
export type Request = (method: string, params: Json) => Promise<Json>;
export type RpcMessage = { id?: number; method: string; params: Json };
export type RpcResponse = { id?: unknown; result?: Json; error?: { code?: unknown } };
/** A transport: it sends one message and returns the result. Only HTTP has headers and sessions. */
export type Send = (message: RpcMessage, headers?: Fields) => Promise<{ result: Json; sessionId?: string | null }>;

export interface Endpoint {
  url: string;
  headers: Fields;
  /** The deadline for all requests to this endpoint. */
  signal: AbortSignal;
  /** The size limit of one response; 1 MB by default. */
  maxBytes?: number;
  /** Starts with the protocol's handshake, not with the bare request that Patricia is known to accept. */
  handshakeFirst?: boolean;
}

/** An error response, or an invalid one. The message never quotes the server, which could echo the token. */
export class McpError extends Error {
  status?: number;
  code?: number;
  retryAfter?: string | null;
}

const HANDSHAKE_REVISION = "2025-11-25";
const SELF_DESCRIBING_REVISION = "2026-07-28";
const CLIENT_INFO = { name: "patricia-plugin", version: "1" };
const SESSION_HEADER = "mcp-session-id";
/** How the SDKs reject a request in the wrong form. Others respond with status 200 and a JSON-RPC error. */
const WRONG_FORM_STATUSES = [400, 404, 422];
/** Only a server that expects self-describing requests has these error codes. */
const SELF_DESCRIBING_CODES = [-32020, -32021, -32022];
const END_SESSION_TIMEOUT_MS = 1000;

/**
 * Returns a function that makes MCP requests over HTTP. Declare it with `using`: disposal ends the session, if a
 * handshake opened one, and does not wait for the response.
 */
export function connectHttp(endpoint: Endpoint): Request & Disposable {
  let sessionHeaders: Fields | undefined;
  const request = negotiateProtocol((message, headers) => {
    if (headers?.[SESSION_HEADER]) sessionHeaders = headers;
    return postMessage(endpoint, message, headers);
  }, endpoint);
  return Object.assign(request, {
    [Symbol.dispose]: () => void (sessionHeaders && endSession(endpoint, sessionHeaders)),
  });
}

/** Makes requests in the first form that the server accepts: bare, after a handshake, or self-describing. */
export function negotiateProtocol(send: Send, { handshakeFirst }: Pick<Endpoint, "handshakeFirst">): Request {
  let lastId = 0;
  let acceptedForm: Request | undefined;
  const sendRequest = async (method: string, params: Json, headers?: Fields): Promise<Json> =>
    (await send({ id: ++lastId, method, params }, headers)).result;

  const sendAfterHandshake: Request = async (method, params) => {
    const initializeParams = { protocolVersion: HANDSHAKE_REVISION, capabilities: {}, clientInfo: CLIENT_INFO };
    const { result, sessionId } = await send({ id: ++lastId, method: "initialize", params: initializeParams });
    const revision = String(result.protocolVersion ?? HANDSHAKE_REVISION);
    const headers = { "mcp-protocol-version": revision, ...(sessionId && { [SESSION_HEADER]: sessionId }) };
    await send({ method: "notifications/initialized", params: {} }, headers);
    acceptedForm = (method, params) => sendRequest(method, params, headers);
    return acceptedForm(method, params);
  };

  const sendSelfDescribing: Request = (method, params) => {
    const nameHeader: Fields = typeof params.name === "string" ? { "mcp-name": params.name } : {};
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": SELF_DESCRIBING_REVISION,
      "io.modelcontextprotocol/clientCapabilities": {},
      "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
    };
    const headers = { "mcp-protocol-version": SELF_DESCRIBING_REVISION, "mcp-method": method, ...nameHeader };
    return sendRequest(method, { ...params, _meta }, headers);
  };

  const olderForms = handshakeFirst ? [sendAfterHandshake, sendRequest] : [sendRequest, sendAfterHandshake];
  return async (method, params) => {
    let firstError: McpError | undefined;
    for (const form of [...olderForms, sendSelfDescribing]) {
      if (acceptedForm) break;
      try {
        const result = await form(method, params);
        acceptedForm ??= form;
        return result;
      } catch (error) {
        if (acceptedForm || !mayBeWrongForm(error)) throw error;
        firstError ??= error;
        if (form !== sendSelfDescribing && SELF_DESCRIBING_CODES.includes(error.code ?? 0))
          acceptedForm = sendSelfDescribing;
      }
    }
    return acceptedForm ? acceptedForm(method, params) : Promise.reject(firstError);
  };
}

/** Servers do not agree on an error code for the wrong form, so any code may mean it. */
function mayBeWrongForm(error: unknown): error is McpError {
  return error instanceof McpError && (error.code !== undefined || WRONG_FORM_STATUSES.includes(error.status ?? 0));
}

export type ErrorCode =
  | "bad-response"
  | "timeout"
  | "certificate-untrusted"
  | "certificate-invalid"
  | "proxy-refused"
  | "network-denied"
  | "unreachable";

/** Matched in order against the code of a network error, which is Node's, OpenSSL's or undici's. */
const NETWORK_ERRORS: { code: ErrorCode; pattern: RegExp; reason: string }[] = [
  {
    code: "certificate-untrusted",
    pattern: /SELF_SIGNED|^UNABLE_TO_(?:GET_ISSUER|VERIFY)|^CERT_(?:UNTRUSTED|SIGNATURE)/,
    reason: "the server's certificate is from an authority that this machine does not trust",
  },
  { code: "certificate-invalid", pattern: /CERT/, reason: "the server's certificate is not valid" },
  { code: "proxy-refused", pattern: /^UND_ERR_(?:ABORTED|PRX)/, reason: "the proxy refused the connection" },
  { code: "network-denied", pattern: /^EPERM$/, reason: "this process may not use the network" },
];

/** Says why a request failed: a code to branch on, and a reason that is safe to store and show. */
export function classifyError(error: unknown): { code: ErrorCode; reason: string } {
  if (error instanceof McpError) return { code: "bad-response", reason: error.message };
  const { name } = error as Error;
  if (name === "TimeoutError" || name === "AbortError")
    return { code: "timeout", reason: "the server did not answer in time" };
  const networkCode = findCauseCode(error);
  const { code = "unreachable", reason = "the server could not be reached" } =
    NETWORK_ERRORS.find(({ pattern }) => pattern.test(networkCode ?? "")) ?? {};
  return { code, reason: networkCode ? `${reason} (${networkCode})` : reason };
}

function findCauseCode(error: unknown): string | undefined {
  const { cause } = error as { cause?: { code?: unknown } };
  return cause && (typeof cause.code === "string" ? cause.code : findCauseCode(cause));
}

export function describeFailure(error: unknown): string {
  return classifyError(error).reason;
}

/** The error for a response that holds no result. */
export function createResponseError(
  response: RpcResponse | undefined,
  { status = 200, retryAfter }: Partial<McpError> = {},
): McpError {
  const code = response?.error ? Number(response.error.code) || 0 : undefined;
  const content = code === undefined ? "with something other than MCP" : `with error ${code}`;
  const error = new McpError(`the server answered ${status < 300 ? content : `HTTP ${status}`}`);
  return Object.assign(error, { status, code, retryAfter });
}

function fetchEndpoint({ url, headers, signal }: Endpoint, init: RequestInit & { headers: Fields }): Promise<Response> {
  return fetch(url, { signal, ...init, headers: { ...init.headers, ...headers }, redirect: "manual" });
}

/** It has a timeout of its own, since the endpoint's may be what ended the session's use. A failure loses nothing. */
function endSession(endpoint: Endpoint, headers: Fields): Promise<void> {
  return fetchEndpoint(endpoint, { method: "DELETE", headers, signal: AbortSignal.timeout(END_SESSION_TIMEOUT_MS) })
    .then(({ body }) => body?.cancel())
    .catch(() => {});
}

/** Posts one JSON-RPC message and returns its result, from a JSON body or an event stream. */
async function postMessage(endpoint: Endpoint, message: RpcMessage, protocolHeaders?: Fields): ReturnType<Send> {
  const { signal, maxBytes = 1_048_576 } = endpoint;
  const httpResponse = await fetchEndpoint(endpoint, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...protocolHeaders },
    body: JSON.stringify({ jsonrpc: "2.0", ...message }),
  });
  const { ok, status, headers } = httpResponse;
  // Of the error statuses, only 400 has a body worth reading: its code may identify the server's revision.
  const hasRpcResponse = ok ? message.id !== undefined : status === 400;
  const streamState: Fields = {};
  const readOptions = { id: message.id, maxBytes, streamState };
  let response = hasRpcResponse
    ? await readRpcResponse(httpResponse, readOptions)
    : void (await httpResponse.body?.cancel());

  // A server may close a stream before the response, and expect the client to resume it.
  while (ok && !response && streamState.id) {
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.min(Number(streamState.retry) || 250, 60_000));
      signal.addEventListener("abort", () => resolve(clearTimeout(timer)));
    });
    const resumed = await fetchEndpoint(endpoint, {
      headers: { accept: "text/event-stream", "last-event-id": streamState.id, ...protocolHeaders },
    });
    if (!resumed.ok) throw new McpError(`the server answered HTTP ${resumed.status} to resuming its event stream`);
    response = await readRpcResponse(resumed, readOptions);
  }
  if (hasRpcResponse ? !(ok && response?.result) : !ok)
    throw createResponseError(response, { status, retryAfter: headers.get("retry-after") });
  return { result: response?.result ?? {}, sessionId: headers.get(SESSION_HEADER) };
}

async function readRpcResponse(
  { headers, body }: Response,
  { id, maxBytes, streamState }: { id: number | undefined; maxBytes: number; streamState: Fields },
): Promise<RpcResponse | undefined> {
  const chunks = decodeChunks(body ?? [], maxBytes);
  const isStream = headers.get("content-type")?.toLowerCase().includes("text/event-stream");
  let text = "";
  // Returning from the loop closes the body, which a server may otherwise keep open.
  for await (const data of isStream ? readEvents(chunks, streamState) : chunks) {
    text = isStream ? data : text + data;
    const response = data.trimEnd().endsWith("}") ? ignoreErrors(() => JSON.parse(text)) : undefined;
    if (response && (!isStream || isResponseTo(id, response))) return response;
  }
}

/** An error has no id where the server could not read the request's. */
export function isResponseTo(id: number | undefined, response: RpcResponse): boolean {
  return response.error ? (response.id ?? id) === id : !!response.result && response.id === id;
}

export async function* decodeChunks(body: AsyncIterable<Uint8Array> | [], maxBytes: number): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let byteCount = 0;
  for await (const bytes of body) {
    byteCount += bytes.length;
    if (byteCount > maxBytes) throw new McpError(`the server's response is too large: the limit is ${maxBytes} bytes`);
    yield decoder.decode(bytes, { stream: true });
  }
}

/** Yields the data of each server-sent event as soon as it is complete. Keeps the latest `id` and `retry` in `state`. */
export async function* readEvents(chunks: AsyncIterable<string>, state: Fields = {}): AsyncGenerator<string> {
  const data: string[] = [];
  for await (const line of readLines(chunks)) {
    const [, field, value = ""] = /^(data|id|retry)(?:: ?(.*))?$/s.exec(line) ?? [];
    if (field === "data") data.push(value);
    else if (field) state[field] = value;
    else if (line === "" && data.length > 0) yield data.splice(0).join("\n");
  }
  // The standard drops an event that the stream's end truncates, but it may hold the whole response.
  if (data.length > 0) yield data.join("\n");
}

export async function* readLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let partialLine = "";
  let isAfterCarriageReturn = false;
  for await (const chunk of chunks) {
    if (!chunk) continue;
    const lines = (isAfterCarriageReturn ? chunk.replace(/^\n/, "") : chunk).split(/\r\n|\r|\n/);
    isAfterCarriageReturn = chunk.endsWith("\r");
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop() ?? "";
    yield* lines;
  }
  if (partialLine) yield partialLine;
}
