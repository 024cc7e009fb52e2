import { hashText } from "../text.ts";

export const PATRICIA_URL = "https://api.patricia.app/v1/mcp";
export const KEYS_PAGE = "console.patricia.app (Settings > AI tools > Advanced > API keys)";

const NO_CREDENTIAL_REASONS = {
  missing: "no token",
  suspended: "suspended by an empty PATRICIA_MCP_TOKEN",
  invalid: "a credential that cannot be used",
};

export interface TokenFile {
  source: "patricia.json" | "PATRICIA_TOKEN_FILE";
  path: string;
  token?: string;
}

/** What may be stored and shown of a credential. */
export interface CredentialSummary {
  source: "PATRICIA_MCP_TOKEN" | "the plugin's token option" | TokenFile["source"];
  kind: "personal token" | "tenant key" | "token of an unknown kind";
  /** A hash of the token and the server URL. */
  account: string;
}

export interface Credential {
  token: string;
  url: string;
  summary: CredentialSummary;
}

export interface NoCredential {
  token?: undefined;
  summary?: undefined;
  code: keyof typeof NO_CREDENTIAL_REASONS;
  reason: string;
  /** A sentence for the user, when they have something to fix. */
  problem?: string;
}

/** Chooses the token, and the URL that it may go to. */
export function findCredential(env: NodeJS.ProcessEnv, tokenFile: TokenFile): Credential | NoCredential {
  const sources: [CredentialSummary["source"], string | undefined][] = [
    ["PATRICIA_MCP_TOKEN", env.PATRICIA_MCP_TOKEN],
    ["the plugin's token option", env.CLAUDE_PLUGIN_OPTION_TOKEN?.trim() || undefined],
  ];
  const [source = tokenFile.source, rawToken = tokenFile.token] =
    sources.find(([, value]) => value !== undefined) ?? [];
  const token = (rawToken ?? "").replace(/^[\s"'`“”‘’]+|[\s"'`“”‘’]+$/g, "");
  if (!token && source === "PATRICIA_MCP_TOKEN") return createNoCredential("suspended");
  if (!token && source === "PATRICIA_TOKEN_FILE")
    return createNoCredential("invalid", `PATRICIA_TOKEN_FILE names ${tokenFile.path}, which holds no token.`);
  if (!token) return createNoCredential("missing");

  const url = env.PATRICIA_MCP_URL?.trim() || PATRICIA_URL;
  if (/[^!-~]/.test(token))
    return createNoCredential("invalid", `the token in ${source} holds a space or a stray character; paste it alone.`);
  if (!isAllowedServerUrl(url))
    return createNoCredential("invalid", "PATRICIA_MCP_URL must be HTTPS under patricia.app, or loopback.");
  return { token, url, summary: { source, kind: getTokenKind(token), account: hashText(`${url} ${token}`) } };
}

/** Whether `url` is Patricia's own, over HTTPS, or on this machine. */
export function isAllowedServerUrl(url: string): boolean {
  const { protocol, hostname = "", username, password } = URL.parse(url) ?? {};
  if (username || password) return false;
  if (/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname)) return protocol === "http:" || protocol === "https:";
  return protocol === "https:" && `.${hostname}`.endsWith(".patricia.app");
}

/** Says how to give the hooks a token: by the host's own command if it has one, else by a file. */
export function formatTokenInstructions(hostCommand: string | undefined, { path }: TokenFile): string {
  const json = `'{"token": "pat_mcp_…"}'`;
  const command =
    process.platform === "win32"
      ? `Set-Content '${path.replaceAll("'", "''")}' ${json}`
      : `(umask 077; echo ${json} > '${path.replaceAll("'", "'\\''")}')`;
  return `Create a personal token at ${KEYS_PAGE}, then run: ${hostCommand ?? command}`;
}

function createNoCredential(code: NoCredential["code"], problem?: string): NoCredential {
  return { code, reason: NO_CREDENTIAL_REASONS[code], problem };
}

function getTokenKind(token: string): CredentialSummary["kind"] {
  if (token.startsWith("pat_mcp_")) return "personal token";
  return token.startsWith("pat_live_") ? "tenant key" : "token of an unknown kind";
}
