// Calling Patricia's tools from a hook: the timeout, the circuit breaker, and what the user is told of a failure.

import { type Credential, KEYS_PAGE } from "../config/credential.ts";
import { KEYS } from "../config/state.ts";
import { type Context, failHook, type Outcome, skipHook } from "../context.ts";
import { ignoreErrors } from "../files.ts";
import { formatDuration } from "../text.ts";
import { classifyError, connectHttp, type Endpoint, type ErrorCode, McpError } from "./client.ts";

export type FailureCode = ErrorCode | "token-rejected" | "token-forbidden";

export interface Failure {
  /** A stored failure may have none. */
  code?: FailureCode;
  reason: string;
  /** The token is at fault, and not the server or the network. */
  rejected: boolean;
}

/** How the last call with a token went, in any session. It is stored, so its fields keep their spelling. */
export interface BreakerState {
  failure?: Failure;
  /** The time of the first failure since the last success, which identifies the outage. */
  outageStartedAt?: number;
  /** The end of the backoff. */
  pausedUntil?: number;
}

export type ToolResponse = { value: Record<string, unknown>; failed?: undefined } | { failed: Outcome };

export interface Server {
  /** A failure whose result is "skipped" has sent nothing. */
  callTool(name: string, args: object): Promise<ToolResponse>;
}

/** A call has three seconds up to the process's exit. */
const TIMEOUT_MS = 2900;
const BACKOFF_MS = 60_000;
const MAX_BACKOFF_MS = 86_400_000;
const INVALID_PARAMS = -32602;

const TOKEN_FAILURES: Record<number, Omit<Failure, "rejected">> = {
  401: { code: "token-rejected", reason: `the token was rejected; make a new one at ${KEYS_PAGE}` },
  403: {
    code: "token-forbidden",
    reason: `the token is forbidden (HTTP 403); check its workspace and rights at ${KEYS_PAGE}`,
  },
};

const FIXES: Record<FailureCode, string> = {
  "token-rejected": "Put a working token in its place.",
  "token-forbidden": "Put a working token in its place.",
  "certificate-untrusted":
    "Add that authority to the system's trust store, or set NODE_EXTRA_CA_CERTS to its PEM file and restart.",
  "certificate-invalid": "Check this machine's clock, PATRICIA_MCP_URL, and whether the network requires a sign-in.",
  "proxy-refused": "Check the address and the credentials in HTTPS_PROXY, and that the proxy allows api.patricia.app.",
  "network-denied": "Allow Node to use the network in this machine's sandbox or firewall.",
  "bad-response": "The hooks retry by themselves. If it lasts, check PATRICIA_MCP_URL and the proxy.",
  timeout: "Check the network and the proxy. The hooks retry by themselves.",
  unreachable: "Check the network, the proxy and PATRICIA_MCP_URL. The hooks retry by themselves.",
};

/** What the user can do about a failure, as a sentence. */
export function getFailureFix({ code, rejected }: Failure): string {
  return FIXES[code ?? (rejected ? "token-rejected" : "unreachable")];
}

/** Two failures in a row, or one with a Retry-After, start a backoff in every session, so an outage costs two waits. */
export function openServer({ credential, state, now }: Context): Server {
  /** A rejected token is reported once per session, and anything else once per session and outage. */
  const claimNotice = (failure: Failure, outageStartedAt: number, backoffMs: number): string | undefined => {
    const notice = formatNotice(failure, backoffMs);
    const key = failure.rejected ? KEYS.tokenRejected : KEYS.outage(outageStartedAt);
    if (notice && state.session.claim(key) === "claimed") return notice;
  };

  return {
    async callTool(name, args) {
      if (credential.token === undefined) return { failed: skipHook(credential.reason) };
      const key = KEYS.breaker(credential.summary.account);
      const last = state.read<BreakerState>(key);
      const outageStartedAt = last?.failure ? (last.outageStartedAt ?? last.at) : now;
      const remainingMs = (last?.pausedUntil ?? 0) - now;
      // A clock that was set back must not extend a backoff.
      if (last?.failure && remainingMs > 0 && last.at <= Date.now()) {
        const notice = claimNotice(last.failure, outageStartedAt, remainingMs);
        return { failed: skipHook(`waiting to retry, as ${last.failure.reason}`, notice) };
      }
      try {
        using request = connectHttp(createPatriciaEndpoint(credential, TIMEOUT_MS));
        const result = await request("tools/call", { name, arguments: args }).catch(toToolError);
        const response = parseToolResult(result, credential);
        state.write(key, { at: now });
        return response;
      } catch (error) {
        const failure = toFailure(error);
        const backoffMs = parseRetryAfter(error) ?? (last?.failure ? BACKOFF_MS : 0);
        const at = Date.now();
        state.write<BreakerState>(key, { failure, outageStartedAt, pausedUntil: backoffMs && at + backoffMs, at });
        return { failed: failHook(failure.reason, claimNotice(failure, outageStartedAt, backoffMs)) };
      }
    },
  };
}

/** A failure that only the user can fix gets a notice at once; any other, when it starts a backoff. */
function formatNotice(failure: Failure, backoffMs: number): string | undefined {
  if (failure.rejected) return `Patricia: ${failure.reason}.`;
  if (failure.code?.startsWith("certificate-")) return `Patricia: ${failure.reason}. ${getFailureFix(failure)}`;
  if (backoffMs > 0) return `Patricia: recall is off for ${formatDuration(backoffMs)}, as ${failure.reason}.`;
}

export function createPatriciaEndpoint({ url, token }: Credential, timeoutMs: number): Endpoint {
  return { url, headers: { authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(timeoutMs) };
}

export function toFailure(error: unknown): Failure {
  const tokenFailure = error instanceof McpError ? TOKEN_FAILURES[error.status ?? 0] : undefined;
  return { ...(tokenFailure ?? classifyError(error)), rejected: tokenFailure !== undefined };
}

/** Servers reject a query's arguments in several ways, and none means that they are down. */
function toToolError(error: unknown): Record<string, unknown> {
  if (error instanceof McpError && (error.code === INVALID_PARAMS || error.status === 422)) return { isError: true };
  throw error;
}

function parseToolResult(result: Record<string, unknown>, { token }: Credential): ToolResponse {
  const { isError, structuredContent, content } = result;
  const text = String((Array.isArray(content) ? content : []).find((block) => block?.type === "text")?.text);
  const [code = ""] = /^\[[a-z_]{1,60}\]/.exec(text) ?? [];
  if (isError && /internal|unavailable|timeout/.test(code)) throw new McpError(`the server answered ${code}`);
  if (isError) return { failed: failHook(`the server refused the call ${code}`.trim()) };
  // A short string cannot be a real token, and redacting it would corrupt ordinary words.
  const redactToken = (_: string, value: unknown): unknown =>
    typeof value === "string" && token.length >= 8 ? value.replaceAll(token, "[token]") : value;
  const value = ignoreErrors(() =>
    JSON.parse(structuredContent ? JSON.stringify(structuredContent) : text, redactToken),
  );
  if (value && typeof value === "object") return { value };
  throw new McpError("the server's tool result is not a JSON object");
}

/** The backoff that a response asks for, in milliseconds. */
function parseRetryAfter(error: unknown): number | undefined {
  const header = (error instanceof McpError && error.retryAfter) || "";
  // Date.parse would read a number, such as 3600.5, as a year.
  const delayMs = /[a-z]{3}/i.test(header) ? Date.parse(header) - Date.now() : Number.parseFloat(header) * 1000;
  if (delayMs >= 0) return Math.min(delayMs, MAX_BACKOFF_MS);
}
