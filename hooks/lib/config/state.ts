// Everything that the plugin stores between runs. A failure to read or write it is reported, never thrown.
import { appendFileSync, lstatSync, mkdirSync, readdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { ignoreErrors, readJson, readText, writeAtomically } from "../files.ts";
import { hashText } from "../text.ts";

/** "claimed", or the reason why not. */
export type Claim = "claimed" | "already done" | "state cannot be written";

export interface JournalEntry {
  /** Unique to the entry. It starts with the time of writing. */
  id: string;
  value: string;
}

/** An append-only record, which racing or killed processes cannot corrupt. Keys are stored as hashes. */
export interface Journal {
  /** Appends an entry, and returns whether it was written. `value` is stored as it is, and has no line break. */
  add(key: string, value?: string): boolean;
  count(key: string): number;
  getLast(key: string): JournalEntry | undefined;
  /** Succeeds for exactly one caller per key, or per key and interval. */
  claim(key: string, options?: { intervalMs?: number }): Claim;
  /** False if the file exists, but cannot be read or is no journal. */
  isReadable(): boolean;
  isWritable(): boolean;
}

/** The file behind a journal. */
export interface Log {
  /** Returns undefined if the file exists and cannot be read. */
  read(): string | undefined;
  append(text: string): boolean;
}

export type Dated<Value> = Value & { at: number };

export interface State {
  session: Journal;
  /** The notes that the bridge has offered in this session. */
  bridge: Journal;
  /** What is never pruned: pauses, private sessions, onboarding, and notices that come once or once a month. */
  persistent: Journal;
  /** Whether a pause, and what a session has been given, could be recorded now. */
  isWritable(): boolean;
  /** Small records that are replaced as a whole. Each carries the time at which it was true. */
  read<Value>(name: string): Dated<Value> | undefined;
  write<Value>(name: string, record: Dated<Value>): void;
  /** Deletes files that have been unmodified for seven days, a bounded number at a time. */
  prune(): void;
}

/** Every journal key and record name. They are stored, so their spelling cannot change. */
export const KEYS = {
  // Records
  breaker: (account: string): string => `contact-${account}`,
  identity: (account: string): string => `identity-${account}`,
  outcome: (hook: string): string => `outcome-${hook}`,
  symlinks: (directory: string): string => `symlinks-${hashText(directory)}`,

  // The persistent journal
  /** Without `workspaceId`, it ends the offer in every workspace. */
  onboarded: (project: string, workspaceId = "*"): string => `onboarded ${workspaceId} ${project}`,
  noTokenNotice: "no token",
  tokenNotice: (account: string, isRecallOn: boolean): string =>
    `confirmed ${account} ${isRecallOn ? "Parts of your prompts are now searched there." : "Recall is off here."}`,
  privateSession: (sessionId: string): string => `private ${sessionId}`,
  anyPrivateSession: "private",
  sessionPause: (sessionId: string): string => `session pause ${sessionId}`,
  projectPause: (projectHash: string): string => `project pause ${projectHash}`,
  /** Format 2 added an entry for each pause and each resume, so an odd count is a pause. */
  pauseToggle: (sessionId: string): string => `pause ${sessionId}`,

  // The session journal
  compaction: "compacted",
  fork: "forked",
  writeProbe: "check",
  search: "search",
  recalled: (contextId: string, text: string): string => `memory ${contextId} ${text}`,
  recallCount: "recalled",
  lastRecall: "last recall",
  outputCount: (hook: string): string => `output ${hook}`,
  scheduledPrompt: (prompt: string): string => `scheduled ${prompt.trim().slice(0, 200)}`,
  transcriptOffset: (path: string, exclude: string[]): string => `offset ${[path, ...exclude].join("\n")}`,
  notice: (recipient: string, noticeId: string): string => `notice ${recipient} ${noticeId}`,
  lastNotice: "last notice",
  provider: (name: string, agentId = ""): string => `provider ${name} ${agentId}`.trim(),
  reminder: (kind: string, pushId = ""): string => `${kind} reminder ${pushId}`.trim(),
  pendingReminder: (kind: string): string => `${kind} reminder owed`,
  deliveredReminder: (kind: string, index: number): string => `${kind} reminder given ${index || ""}`.trim(),
  tokenRejected: "token rejected",
  outage: (startedAt: number): string => `outage ${startedAt}`,
};

const MAX_AGE_MS = 7 * 86_400_000;
const FILES_PER_PRUNE = 400;

export function openState(configDirectory: string, sessionId: string): State {
  const root = join(configDirectory, "patricia-plugin-state");
  const records = join(root, "records");
  const sessions = join(root, "sessions");
  const bridge = join(configDirectory, "patricia-memory-bridge-state");
  const sessionFile = `${hashText(sessionId)}.log`;
  const session = openJournal(openLog(join(sessions, sessionFile)));
  const persistent = openJournal(openLog(join(root, "lasting.log")));
  return {
    session,
    bridge: openJournal(openLog(join(bridge, sessionFile))),
    persistent,
    // A full disk accepts an empty append, so the session's journal gets a line.
    isWritable: () => persistent.isWritable() && session.add(KEYS.writeProbe),
    read(name) {
      const record = readJson(join(records, `${name}.json`));
      return typeof record?.at === "number" ? record : undefined;
    },
    write: (name, record) =>
      ignoreErrors(() => writeAtomically(join(records, `${name}.json`), JSON.stringify(record), { isPrivate: true })),
    prune() {
      for (const directory of [sessions, bridge, records]) ignoreErrors(() => pruneDirectory(directory));
    },
  };
}

/** Appends are atomic, so the first line for a key decides a race, and there is no lock to leave behind. */
export function openJournal({ read, append }: Log): Journal {
  const listEntries = (key: string): JournalEntry[] =>
    (read() ?? "")
      .split(`\n${hashText(key)} `)
      .slice(1)
      .map((rest) => {
        const [time, nonce, ...words] = (rest.split("\n", 1)[0] ?? "").trim().split(" ");
        return { id: `${time} ${nonce}`, value: words.join(" ") };
      });
  const appendEntry = (key: string, value = ""): string | undefined => {
    const id = `${Date.now()} ${Math.random().toString(36).slice(2)}`;
    // The leading newline ends any line that a killed writer left unfinished.
    if (append(`\n${hashText(key)} ${id} ${value}`.trimEnd())) return id;
  };
  return {
    add: (key, value) => appendEntry(key, value) !== undefined,
    count: (key) => listEntries(key).length,
    getLast: (key) => listEntries(key).at(-1),
    claim(key, { intervalMs = Number.POSITIVE_INFINITY } = {}) {
      const findHolder = (): string | undefined =>
        listEntries(key).find(({ id }) => Number.parseInt(id, 10) > Date.now() - intervalMs)?.id;
      if (findHolder()) return "already done";
      const ownId = appendEntry(key);
      if (!ownId) return "state cannot be written";
      return findHolder() === ownId ? "claimed" : "already done";
    },
    isReadable() {
      const text = read();
      return text !== undefined && (text.trim() === "" || /^[\da-f]{16} /m.test(text));
    },
    isWritable: () => append(""),
  };
}

function openLog(path: string): Log {
  // One event reads a journal many times. Only its own append makes it look again, which is what claim() needs.
  let cachedText: string | undefined;
  return {
    read() {
      if (cachedText !== undefined) return cachedText;
      const { text, error } = readText(path, { last: Number.POSITIVE_INFINITY });
      cachedText = error === "ENOENT" ? "" : text;
      return cachedText;
    },
    append(text) {
      cachedText = undefined;
      try {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        appendFileSync(path, text, { mode: 0o600 });
        return true;
      } catch {
        return false;
      }
    },
  };
}

function pruneDirectory(directory: string): void {
  const names = readdirSync(directory);
  // A random start keeps many recent files from hiding the old ones for ever.
  const start = Math.floor(Math.random() * names.length);
  for (const name of [...names.slice(start), ...names.slice(0, start)].slice(0, FILES_PER_PRUNE)) {
    const path = join(directory, name);
    ignoreErrors(() => Date.now() - lstatSync(path).mtimeMs > MAX_AGE_MS && unlinkSync(path));
  }
}
