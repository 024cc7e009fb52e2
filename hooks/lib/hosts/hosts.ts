// Where hosts differ. Each is a parser and an emitter.
import { basename, resolve } from "node:path";
import type { HookEvent, HookOutput, Session } from "../context.ts";
import { isObject, readText } from "../files.ts";

type Payload = Record<string, unknown>;
type Capabilities = Omit<Session, "id" | "cwd" | "transcript" | "agentId">;

interface Host {
  parse(payload: Payload, env: NodeJS.ProcessEnv): { event: HookEvent; session: Session } | undefined;
  emit(event: HookEvent, output: HookOutput): HostResponse | undefined;
}

interface HostResponse {
  descriptor: 1 | 2;
  text: string;
  status: number;
}

/** Patricia's tools, under whatever name the plugin, a connector or the user gave the server. Hosts match it too. */
export const PATRICIA_TOOLS = "mcp__.*[Pp]atricia.*__.*";

const CLAUDE_CODE: Host = {
  parse: (payload, env) =>
    parsePayload(payload, {
      // After /cd, the variable is stale.
      projectDirectory: getString(payload.session_root_dir) || (env.CLAUDE_PROJECT_DIR ?? ""),
      isScripted: env.CLAUDE_CODE_SESSION_ATTENDED
        ? env.CLAUDE_CODE_SESSION_ATTENDED === "0"
        : /^sdk-/.test(env.CLAUDE_CODE_ENTRYPOINT ?? ""),
      canRewake: true,
      canAsk: true,
      tracksContext: true,
      tokenCommand: "/plugin configure patricia@patricia",
    }),
  // At a stop, context would be printed in full. Status 2 gives the agent another turn behind a one-line summary.
  emit: (event, output) =>
    event.kind === "stop" && output.toAgent
      ? { descriptor: 2, text: output.toAgent, status: 2 }
      : emitJson(event, output),
};

const CODEX: Host = {
  // Codex can block a stop, but then hides the agent's answer. It rejects a hook that tells it to ask.
  parse: (payload) =>
    parsePayload(payload, {
      projectDirectory: "",
      isScripted: isCodexExec(payload),
      canRewake: false,
      canAsk: false,
      tracksContext: false,
    }),
  emit: emitJson,
};

/** Keys that identify another program that borrows Claude Code's hook format. */
const FOREIGN_KEYS = ["cursor_version", "conversation_id", "workspace_roots", "hookEventName", "timestamp"];

const MAX_PATCHED_FILES = 500;

const EVENT_NAMES = { start: "SessionStart", prompt: "UserPromptSubmit", tool: "PreToolUse", write: "PostToolUse" };

/** Returns the host that sent `payload`, or undefined for any but Claude Code and Codex. */
export function identifyHost(payload: Payload, env: NodeJS.ProcessEnv): Host | undefined {
  // Claude Code may add a timestamp of its own one day.
  const isForeign = (key: string): boolean => key in payload && !(key === "timestamp" && env.CLAUDE_CODE_ENTRYPOINT);
  if (FOREIGN_KEYS.some(isForeign)) return;
  // Codex's payload at a start has no turn, and an ephemeral run has no transcript.
  const hasCodexVariables = env.PLUGIN_ROOT && !env.CLAUDE_PROJECT_DIR;
  const hasCodexTranscript = basename(getString(payload.transcript_path)).startsWith("rollout-");
  return "turn_id" in payload || hasCodexVariables || hasCodexTranscript ? CODEX : CLAUDE_CODE;
}

function parsePayload(payload: Payload, capabilities: Capabilities): ReturnType<Host["parse"]> {
  const [id, cwd] = [getString(payload.session_id).slice(0, 200), getString(payload.cwd)];
  const event = id && cwd && parseEvent(payload, cwd);
  if (!event) return;
  const [transcript, agentId] = [
    getString(payload.transcript_path),
    getString(payload.agent_id).slice(0, 200) || undefined,
  ];
  return {
    event,
    session: { ...capabilities, id, cwd, transcript, agentId, projectDirectory: capabilities.projectDirectory || cwd },
  };
}

function parseEvent(payload: Payload, cwd: string): HookEvent | undefined {
  const input = (payload.tool_input ?? {}) as Payload;
  const toolName = getString(payload.tool_name)
    .slice(0, 200)
    .replace(new RegExp(`^${PATRICIA_TOOLS}`), "Patricia");
  switch (`${getString(payload.hook_event_name)} ${toolName}`.trim()) {
    case "SessionStart":
      return { kind: "start", isCompaction: payload.source === "compact", isFork: payload.source === "fork" };
    case "UserPromptSubmit": {
      // A subagent's prompt is the brief that the agent wrote.
      const isAutomatic = Boolean(payload.agent_id) || !["", "user", "sdk"].includes(getString(payload.source));
      return { kind: "prompt", rawText: getString(payload.prompt), isAutomatic };
    }
    case "PreToolUse Patricia":
      return { kind: "tool", action: "patricia", text: "", callId: getString(payload.tool_use_id) };
    case "PreToolUse WebFetch":
      return { kind: "tool", action: "fetch", text: getString(input.url) };
    case "PreToolUse WebSearch":
      return { kind: "tool", action: "search", text: getString(input.query) };
    case "PreToolUse Bash":
    case "PreToolUse PowerShell":
      return { kind: "tool", action: "command", text: getString(input.command) };
    case "PostToolUse Write":
    case "PostToolUse Edit":
    case "PostToolUse MultiEdit": {
      const isHostMemory = (payload.tool_response as Payload | undefined)?.memdirStamped === true;
      return { kind: "write", paths: [resolve(cwd, getString(input.file_path))], isHostMemory };
    }
    case "PostToolUse apply_patch": {
      if (/^Exit code: [^0]/.test(getString(payload.tool_response))) return;
      const headers = getString(input.command).matchAll(/^\*\*\* (?:Add File|Update File|Move to): (.+)/gm);
      const paths = headers.take(MAX_PATCHED_FILES).map(([, path = ""]) => resolve(cwd, path.trim()));
      return { kind: "write", paths: paths.toArray(), isHostMemory: false };
    }
    case "Stop":
      return {
        kind: "stop",
        isHookTurn: payload.stop_hook_active === true,
        lastMessage: getString(payload.last_assistant_message),
        // A background shell, such as a development server, may never end.
        hasRunningSubagent: getObjects(payload.background_tasks).some(
          ({ type, status }) =>
            /agent|workflow/.test(getString(type)) && (status === "running" || status === "pending"),
        ),
        scheduledPrompts: getObjects(payload.session_crons).map(({ prompt }) => getString(prompt)),
      };
  }
}

function emitJson(
  { kind }: HookEvent,
  { toAgent, toUser, commandResponse, askReason }: HookOutput,
): HostResponse | undefined {
  if (!toAgent && !toUser && !commandResponse && !askReason) return;
  const hookSpecificOutput =
    kind !== "stop" && (toAgent || askReason)
      ? {
          hookEventName: EVENT_NAMES[kind],
          additionalContext: toAgent || undefined,
          ...(askReason && { permissionDecision: "ask", permissionDecisionReason: askReason }),
        }
      : undefined;
  const json = JSON.stringify(
    commandResponse
      ? { continue: false, stopReason: commandResponse }
      : { systemMessage: toUser || undefined, hookSpecificOutput },
  );
  // Windows PowerShell passes only ASCII through unchanged.
  const ascii = json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return { descriptor: 1, text: `${ascii}\n`, status: 0 };
}

/** The first row may be longer than what is read of it, so it is searched, not parsed. */
function isCodexExec(payload: Payload): boolean {
  const transcript = getString(payload.transcript_path);
  return !transcript || /^[^\n]*"source": ?"exec"/.test(readText(transcript, { first: 100_000 }).text ?? "");
}

function getString(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function getObjects(value: unknown): Payload[] {
  return Array.isArray(value) ? value.slice(0, 100).filter(isObject) : [];
}
