// What a hook is given, and what it returns.
import { type Credential, findCredential, type NoCredential } from "./config/credential.ts";
import { type Directories, getDirectories, resolveRealPath } from "./config/paths.ts";
import { openPrivateDirectories, type PrivateDirectories } from "./config/private_directories.ts";
import { readSettings, type Settings } from "./config/settings.ts";
import { openState, type State } from "./config/state.ts";

/** What happened in a session, in terms that no longer depend on the host. */
export type HookEvent = StartEvent | PromptEvent | ToolEvent | WriteEvent | StopEvent;
export type StartEvent = { kind: "start"; isCompaction: boolean; isFork: boolean };
/** `isAutomatic` means that the payload itself shows that no user typed `rawText`. */
export type PromptEvent = { kind: "prompt"; rawText: string; isAutomatic: boolean };
/** The agent is about to fetch a URL, search the web, run a shell command, or call one of Patricia's tools. */
export interface ToolEvent {
  kind: "tool";
  action: "fetch" | "search" | "command" | "patricia";
  text: string;
  /** Set for a call to Patricia. */
  callId?: string;
}
/** `isHostMemory` means that the host itself calls the file a memory note. */
export type WriteEvent = { kind: "write"; paths: string[]; isHostMemory: boolean };
export interface StopEvent {
  kind: "stop";
  /** The turn that ended was itself started by a hook. */
  isHookTurn: boolean;
  lastMessage: string;
  hasRunningSubagent: boolean;
  /** The prompts that the host will submit later, on a schedule. */
  scheduledPrompts: string[];
}

export interface Session {
  id: string;
  cwd: string;
  projectDirectory: string;
  /** Set when the event comes from a subagent. */
  agentId?: string;
  transcript: string;
  /** Nobody is watching: `claude -p`, an SDK or `codex exec`. */
  isScripted: boolean;
  /** The host can give the agent another turn after it stops, and still show its answer. */
  canRewake: boolean;
  /** The host can ask the user before a tool call that its rules allow. */
  canAsk: boolean;
  /** The transcript shows which hook output the agent still has. */
  tracksContext: boolean;
  /** What the user types to set the token, if the host stores one. */
  tokenCommand?: string;
}

/** What the launcher found. */
export interface Launch {
  root: string;
  loader: "tsx" | "Node's type stripping";
  proxy: "none" | "in use" | "not an HTTP address";
}

/** All that every hook may know. One that needs the server, notes or the transcript gets them from its entry script. */
export interface Context {
  now: number;
  launch: Launch;
  session: Session;
  /** Every path by which the session's own directory is known. */
  workingDirectories: string[];
  directories: Directories;
  settings: Settings;
  privateDirectories: PrivateDirectories;
  credential: Credential | NoCredential;
  state: State;
}

export interface HookOutput {
  toAgent?: string;
  toUser?: string;
  /** The response to a typed command, which replaces the agent's turn. */
  commandResponse?: string;
  /** Why the host should ask the user before this tool call. */
  askReason?: string;
}

/** What a hook decided and why. `reason` is stored, so it never quotes a prompt or a note. */
export interface Outcome extends HookOutput {
  result: "advised" | "skipped" | "failed" | "crashed";
  reason: string;
}

/** What the bridge and the push reminder both ask of the agent. */
export const SAVE_PROPOSAL =
  "If something there is worth keeping, propose saving it with Patricia's `remember`, naming an explicit `scope` for " +
  "each item: `personal` (also when unsure) or `workspace` (every teammate reads it). Save only with the user's " +
  "consent. The `memory-bridge` skill has the steps.";

export const emitOutput = (reason: string, output: HookOutput): Outcome => ({ result: "advised", reason, ...output });
export const skipHook = (reason: string, toUser?: string): Outcome => ({ result: "skipped", reason, toUser });
export const failHook = (reason: string, toUser?: string): Outcome => ({ result: "failed", reason, toUser });

/** Reads the settings, the token and the state of a session. `rescan` looks for new symlinks in private directories. */
export function createContext(session: Session, launch: Launch, { rescan = false } = {}): Context {
  const { env } = process;
  const directories = getDirectories(env);
  // The host resolves symlinks, and the shell does not. But a daemon may inherit PWD from some other directory.
  const isShellDirectory = env.PWD && resolveRealPath(env.PWD) === resolveRealPath(session.projectDirectory);
  const workingDirectories = [
    ...new Set([session.cwd, session.projectDirectory, (isShellDirectory && env.PWD) || session.cwd]),
  ];
  const settings = readSettings(directories, workingDirectories, env);
  const state = openState(directories.config, session.id);
  const privateDirectories = openPrivateDirectories(settings.exclude, { cwd: session.cwd, directories, state, rescan });
  const credential = findCredential(env, settings.tokenFile);
  return {
    now: Date.now(),
    launch,
    session,
    workingDirectories,
    directories,
    settings,
    privateDirectories,
    credential,
    state,
  };
}

/** Creates the context of a command that runs outside any session. */
export function createCliContext(launch: Launch): Context {
  const cwd = process.cwd();
  const capabilities = { isScripted: false, canRewake: false, canAsk: false, tracksContext: false };
  return createContext({ id: "", cwd, projectDirectory: cwd, transcript: "", ...capabilities }, launch, {
    rescan: true,
  });
}
