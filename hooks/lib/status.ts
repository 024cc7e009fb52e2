// The report for "patricia: status", and the checks that it shares with the doctor. Nothing here uses the network.
import { join } from "node:path";
import { type CredentialSummary, formatTokenInstructions } from "./config/credential.ts";
import { HOOK_NAMES, type HookName } from "./config/settings.ts";
import { type Dated, KEYS, type State } from "./config/state.ts";
import type { Context, Launch, Outcome } from "./context.ts";
import { readJson } from "./files.ts";
import { type BreakerState, type Failure, getFailureFix } from "./mcp/patricia.ts";
import type { Restriction } from "./privacy/restriction.ts";
import { formatDuration, toSingleLine } from "./text.ts";

/** One line of a report, as `doctor --json` prints it. A problem always comes with its fix, in `remedy`. */
export type Check = { name: string; detail: string } & (
  | { status: "ok" | "note"; remedy?: string }
  | { status: "problem"; remedy: string }
);

export type LastOutcome = Dated<Pick<Outcome, "result" | "reason"> & { credential?: CredentialSummary }>;

export const reportOk = (name: string, detail: string): Check => ({ name, status: "ok", detail });
export const reportNote = (name: string, detail: string, remedy?: string): Check => ({
  name,
  status: "note",
  detail,
  remedy,
});
export const reportProblem = (name: string, detail: string, remedy: string): Check => ({
  name,
  status: "problem",
  detail,
  remedy,
});

/** The proxy's URL is never shown, since it may hold a password. */
const PROXY_CHECKS: Record<Launch["proxy"], Check> = {
  none: reportOk("proxy", "none is set"),
  "in use": reportOk("proxy", "HTTPS_PROXY is in use"),
  "not an HTTP address": reportProblem(
    "proxy",
    "HTTPS_PROXY is set, but requests do not go through it",
    "Give it as http://host:port, percent-encoding any password.",
  ),
};

/** Says in a few lines what is on, what needs fixing, and what the hooks did in this session. */
export function formatStatus(context: Context, restriction?: Restriction): string {
  const { credential, launch, state } = context;
  const serverChecks = credential.summary ? [checkLastCall(state, credential.summary)] : [];
  const token = checkToken(context);
  const problems = [
    ...checkSettings(context),
    checkState(context),
    PROXY_CHECKS[launch.proxy],
    ...checkCrashes(state),
    ...serverChecks,
  ];
  const reminderCount = HOOK_NAMES.slice(2).reduce((sum, name) => sum + state.session.count(KEYS.outputCount(name)), 0);
  const lastRecall = state.session.getLast(KEYS.lastRecall)?.value;
  const lines = [
    `Patricia ${readVersion(launch)} is ${restriction ? `off: ${restriction.notice}` : "on."}`,
    `Token: ${token.detail}. ${token.remedy ?? ""}`,
    ...describeDisabledHooks(context).map((detail) => `Off: ${detail}.`),
    `This session: ${formatCount(state.session.count(KEYS.search), "search", "searches")}, ` +
      `${formatCount(state.session.count(KEYS.recallCount), "memory", "memories")} recalled, ` +
      `${formatCount(reminderCount, "reminder", "reminders")}.`,
    ...(lastRecall && !restriction ? [`Recall on the last prompt: ${lastRecall}.`] : []),
    ...problems.flatMap(({ status, detail, remedy }) =>
      status === "problem" ? `Problem: ${detail.replace(/[^.?]$/, "$&.")} ${remedy}` : [],
    ),
  ];
  return lines.map((line) => toSingleLine(line)).join("\n");
}

/** Checks the version, the settings, the state and the proxy, and reports any crash. */
export function checkMachine(context: Context, restriction?: Restriction): Check[] {
  const { launch, state } = context;
  const notes = restriction ? [`no hook runs: ${restriction.reason}`] : describeDisabledHooks(context);
  const settings = [...checkSettings(context), ...notes.map((detail) => reportNote("settings", detail))];
  return [
    reportOk("version", `${readVersion(launch)}, on Node ${process.versions.node} with ${launch.loader}`),
    ...(settings.length > 0 ? settings : [reportOk("settings", "every hook is on")]),
    checkState(context),
    PROXY_CHECKS[launch.proxy],
    ...checkCrashes(state),
  ];
}

export function checkToken({ credential, session, settings }: Context): Check {
  if (credential.token !== undefined) return reportOk("token", describeToken(credential.summary));
  if (credential.problem) return reportProblem("token", credential.reason, credential.problem);
  if (credential.code === "suspended") return reportNote("token", credential.reason);
  const detail = "none, so the agent searches by itself, with no recall as you type and no push reminder";
  return reportProblem("token", detail, formatTokenInstructions(session.tokenCommand, settings.tokenFile));
}

/** Reports how the hooks' last call with this token went. A backoff holds in every session. */
export function checkLastCall(state: State, { account }: CredentialSummary): Check {
  const breaker = state.read<BreakerState>(KEYS.breaker(account));
  if (!breaker) return reportNote("server", "not called yet");
  if (!breaker.failure) return reportOk("server", `answered the hooks ${formatAge(breaker.at)}`);
  const remainingMs = (breaker.pausedUntil ?? 0) - Date.now();
  const backoff = remainingMs > 0 ? `; the next try is in ${formatDuration(remainingMs)}` : "";
  return reportFailure(breaker.failure, ` (${formatAge(breaker.at)}${backoff})`);
}

export function reportFailure(failure: Failure, suffix = ""): Check {
  return reportProblem("server", failure.reason + suffix, getFailureFix(failure));
}

export function describeToken({ kind, source }: CredentialSummary): string {
  return `a ${kind} from ${source}`;
}

/** Returns what a hook last did, in any session of this profile. */
export function readLastOutcome(state: State, name: HookName | "entry"): LastOutcome | undefined {
  return state.read(KEYS.outcome(name));
}

export function formatAge(time: number): string {
  return Date.now() - time < 60_000 ? "just now" : `${formatDuration(Date.now() - time)} ago`;
}

function checkSettings({ settings, privateDirectories }: Context): Check[] {
  return [...settings.errors, ...privateDirectories.warnings, ...settings.warnings].map((detail) =>
    reportProblem("settings", detail, "An edit holds from the next prompt."),
  );
}

function describeDisabledHooks({ settings }: Context): string[] {
  const hooksByFile = Map.groupBy(settings.disabledHooks.keys(), (name) => settings.disabledHooks.get(name));
  return [...hooksByFile].map(
    ([file, names]) => `${names.length === HOOK_NAMES.length ? "every hook" : names.join(", ")}, turned off by ${file}`,
  );
}

function checkState({ state, directories }: Context): Check {
  return state.isWritable() && state.bridge.isWritable()
    ? reportOk("state", `stored in ${directories.config}`)
    : reportProblem(
        "state",
        `state cannot be written in ${directories.config}, so recall and reminders are off`,
        "Make it writable.",
      );
}

function checkCrashes(state: State): Check[] {
  return [...HOOK_NAMES, "entry" as const].flatMap((name) => {
    const last = readLastOutcome(state, name);
    if (last?.result !== "crashed") return [];
    const detail = `${name === "entry" ? "an entry script" : name} crashed with ${last.reason} (${formatAge(last.at)})`;
    return reportProblem("hooks", detail, "Reinstall or update the plugin.");
  });
}

function readVersion({ root }: Launch): string {
  return readJson(join(root, "package.json"))?.version;
}

function formatCount(count: number, singular: string, plural: string): string {
  return `${count} ${count === 1 ? singular : plural}`;
}
