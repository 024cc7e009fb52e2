// What a session did, as the transcripts of Claude Code and Codex record it. Each row shows by its shape whose it is.
import { closeSync, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { ignoreErrors, isObject, readText } from "../files.ts";

export type Step =
  { kind: "call" } | { kind: "push"; id: string } | { kind: "write"; path: string } | { kind: "message"; text: string };

/** What a transcript refers to, which decides whether its session is private. */
export type Reference =
  | { kind: "directory"; path: string }
  | { kind: "session"; id: string }
  | { kind: "call"; input: unknown; cwd?: string; scheduledPrompt?: string }
  | { kind: "hookOutput"; text: string };

/** Output of a prompt hook that the agent still has, with the prompt that it came with. */
export interface HeldOutput {
  text: string;
  prompt: string;
}

interface Block {
  type?: string;
  id?: string;
  name?: string;
  text?: unknown;
  input?: { file_path?: unknown; prompt?: unknown };
  tool_use_id?: string;
  is_error?: boolean;
}

interface CodexItem {
  type: string;
  id?: string;
  status?: string;
  server?: string;
  tool?: string;
  command?: unknown;
  arguments?: unknown;
  path?: unknown;
  cwd?: string;
  result?: { isError?: boolean };
  changes?: Record<string, { move_path?: string | null } | null>;
  content?: Block[];
}

interface Row {
  type?: string;
  uuid?: string;
  parentUuid?: string | null;
  cwd?: string;
  message?: { content?: unknown };
  attachment?: { type?: string; content?: unknown; filename?: unknown };
  payload?: { type?: string; item?: CodexItem };
}

const TAIL_BYTES = 4_900_000;
const CHUNK_BYTES = 1_000_000;
/** A longer row is skipped. Only a tool's result grows that large, and no result is searched. */
const MAX_ROW_BYTES = 16_000_000;

const WRITE_TIMEOUT_MS = 500;
const POLL_INTERVAL_MS = 10;

const PUSH_TOOL = "remember";
/** Patricia's own, whether the plugin, `claude mcp add` or a claude.ai connector made the connection. */
const QUALIFIED_PUSH_TOOL = new RegExp(`^mcp__(?:plugin_patricia_|claude_ai_)?patricia__${PUSH_TOOL}$`, "i");
const WRITING_TOOLS = ["Write", "Edit", "MultiEdit"];
const SCHEDULING_TOOLS = ["CronCreate", "ScheduleWakeup"];
const CODEX_TOOL_ITEMS = ["CommandExecution", "FileChange", "WebSearch", "McpToolCall", "DynamicToolCall"];

/** Quotes inside a string are escaped, so these patterns match only the structure of a row, not its text. */
const REFERRING_FIELD = /"(cwd|sessionId|forked_from_id)": ?("(?:[^"\\\n]|\\.){1,4096}")/g;
const REFERRING_ROW =
  /"(?:tool_use|item_completed|hook_additional_context|filename)"|"message": ?\{(?:"role": ?"user", ?)?"content": ?"/;
/** Rows of the user's that hold output, which may list a path without anyone having worked on it. */
const OUTPUT_MESSAGE = /^(?:<(?:bash-stdout|local-command)|Operation stopped by hook|This session is being continued)/;

/** Returns the steps at the end of a transcript. A write or a push counts once its result says that it succeeded. */
export function readSteps(path: string): Step[] {
  const calls = new Map<string | undefined, Block>();
  const listSteps = (block: Block, { type }: Row): Step[] => {
    if (type === "assistant" && block.type === "tool_use") {
      return calls.getOrInsert(block.id, block) === block ? [{ kind: "call" }] : [];
    }
    if (type === "assistant") return listMessages(block);
    if (type !== "user" || block.type !== "tool_result" || block.is_error) return [];
    const { id = "", name = "", input } = calls.get(block.tool_use_id) ?? {};
    if (QUALIFIED_PUSH_TOOL.test(name)) return [{ kind: "push", id }];
    return WRITING_TOOLS.includes(name) ? [{ kind: "write", path: String(input?.file_path) }] : [];
  };
  return parseRows(readText(path, { last: TAIL_BYTES }).text ?? "")
    .flatMap((row) => [
      ...listCodexSteps(row),
      ...listBlocks(row.message?.content).flatMap((block) => listSteps(block, row)),
    ])
    .toArray();
}

/**
 * Returns the hook output on the live branch of a Claude Code transcript that holds one of `texts`, or undefined if there
 * is no transcript. A rewind, a cancelled prompt and a compaction each take rows off that branch.
 */
export function readHeldOutputs(path: string, texts: string[]): HeldOutput[] | undefined {
  const { text: tail } = readText(path, { last: TAIL_BYTES });
  if (tail === undefined) return;
  if (!texts.some((text) => tail.includes(JSON.stringify(text).slice(1, -1)))) return [];

  const outputs: HeldOutput[] = [];
  let expectedId: Row["parentUuid"];
  let isAnswered = false;
  for (const row of parseRows(tail).toArray().reverse()) {
    if (expectedId !== undefined && row.uuid !== expectedId) continue;
    expectedId = row.parentUuid;
    // Output that no message follows belongs to a prompt that was cancelled.
    if (isAnswered && row.attachment?.type === "hook_additional_context") {
      outputs.push({ text: String(row.attachment.content), prompt: "" });
    }
    isAnswered ||= row.type === "assistant";
    const content = row.type === "user" ? row.message?.content : undefined;
    const prompt = typeof content === "string" ? content : listBlocks(content).find(({ text }) => text)?.text;
    if (prompt) for (const output of outputs) output.prompt ||= String(prompt);
  }
  return outputs;
}

/** Returns `path` and the transcripts of its subagents, which Claude Code keeps in a directory beside it. */
export function listTranscripts(path: string): string[] {
  if (!path) return [];
  const directory = join(path.replace(/\.jsonl$/, ""), "subagents");
  const names = ignoreErrors(() => readdirSync(directory, { recursive: true, encoding: "utf8" })) ?? [];
  return [path, ...names.filter((name) => name.endsWith(".jsonl")).map((name) => join(directory, name))];
}

/** Claude Code writes rows in batches. Once the row of the call `callId` is there, so is every earlier one. */
export async function waitForCall(
  { transcript, agentId }: { transcript: string; agentId?: string },
  callId: string,
): Promise<void> {
  if (!transcript || !existsSync(dirname(transcript))) return;
  const hasCall = (path: string): boolean => readText(path, { last: CHUNK_BYTES }).text?.includes(callId) === true;
  const listPaths = (): string[] =>
    agentId ? listTranscripts(transcript).filter((path) => path.includes(agentId)) : [transcript];
  const deadline = Date.now() + WRITE_TIMEOUT_MS;
  while (!listPaths().some(hasCall) && Date.now() < deadline)
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
}

/** Yields the rows from byte `offset` on, a chunk at a time. `nextOffset` is where the last finished row ends. */
export function* readChunks(path: string, offset: number): Generator<{ text: string; nextOffset: number }> {
  const descriptor = openSync(path, "r");
  try {
    for (let [position, size] = [offset, CHUNK_BYTES]; ;) {
      const bytes = new Uint8Array(size);
      const length = readSync(descriptor, bytes, 0, size, position);
      const rowsLength = bytes.subarray(0, length).lastIndexOf(0x0a) + 1;
      const decode = (end: number): string => new TextDecoder().decode(bytes.subarray(0, end));
      if (length < size) return yield { text: decode(length), nextOffset: position + rowsLength };
      if (rowsLength === 0 && size < MAX_ROW_BYTES) {
        size *= 4;
        continue;
      }
      position += rowsLength || size;
      size = CHUNK_BYTES;
      yield { text: decode(rowsLength), nextOffset: position };
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Yields what the rows in `text` refer to. */
export function* listReferences(text: string): Generator<Reference> {
  const fields = new Map(text.matchAll(REFERRING_FIELD).map(([, key, json]) => [json, key]));
  for (const [json = "", key] of fields) {
    const value = String(ignoreErrors(() => JSON.parse(json)));
    yield key === "cwd" ? { kind: "directory", path: value } : { kind: "session", id: value };
  }
  for (const { type, cwd, message, attachment, payload } of parseRows(text, REFERRING_ROW)) {
    if (attachment?.type === "hook_additional_context") yield { kind: "hookOutput", text: String(attachment.content) };
    // A file that the user mentioned with "@", or selected in an editor.
    else if (attachment?.filename) yield { kind: "call", input: { path: attachment.filename }, cwd };
    else if (payload?.item) {
      const { command, path, arguments: args, changes, content, type, cwd } = payload.item;
      const prompts = type === "UserMessage" ? listBlocks(content).map(({ text }) => text) : [];
      yield { kind: "call", input: { command, args, prompts, paths: [path, ...Object.keys(changes ?? {})] }, cwd };
    } else if (type === "user" && typeof message?.content === "string" && !OUTPUT_MESSAGE.test(message.content)) {
      // A plan names the transcript of the session that it was carried over from.
      const [, id] = /[\\/]([\w-]{1,200})\.jsonl/.exec(message.content.slice(-2000)) ?? [];
      if (id) yield { kind: "session", id };
      yield { kind: "call", input: { prompt: message.content }, cwd };
    } else if (type === "assistant") {
      for (const { name = "", input } of listBlocks(message?.content)) {
        const scheduledPrompt = SCHEDULING_TOOLS.includes(name) ? String(input?.prompt) : undefined;
        if (input) yield { kind: "call", input, cwd, scheduledPrompt };
      }
    }
  }
}

function listCodexSteps({ payload }: Row): Step[] {
  const item = payload?.type === "item_completed" ? payload.item : undefined;
  if (item?.type === "AgentMessage") return listBlocks(item.content).flatMap(listMessages);
  if (!item || !CODEX_TOOL_ITEMS.includes(item.type)) return [];
  if (item.status !== "completed" || item.result?.isError) return [{ kind: "call" }];
  if (item.server === "patricia" && item.tool === PUSH_TOOL) return [{ kind: "push", id: item.id ?? "" }];
  const paths = Object.entries(item.changes ?? {}).map(([path, change]) => change?.move_path ?? path);
  return [{ kind: "call" }, ...paths.map((path): Step => ({ kind: "write", path }))];
}

function* parseRows(text: string, filter = /^/): Generator<Row> {
  // A row has some length; megabytes of shorter junk would cost an exception a line.
  for (const [line] of text.matchAll(/(?<![^\n])\{[^\n]{24}[^\n]*/g)) {
    // A read may cut a row at one end, and the host may be writing one at the other.
    const row = filter.test(line) && ignoreErrors(() => JSON.parse(line));
    if (row) yield row;
  }
}

function listBlocks(content: unknown): Block[] {
  return Array.isArray(content) ? content.filter(isObject) : [];
}

function listMessages({ text }: Block): Step[] {
  return typeof text === "string" ? [{ kind: "message", text }] : [];
}
