// The path that every event takes: payload, event, restriction, each hook's outcome, response.
import { writeSync } from "node:fs";
import { getDirectories } from "./config/paths.ts";
import { HOOK_NAMES, type HookName } from "./config/settings.ts";
import { KEYS, openState } from "./config/state.ts";
import { type Context, createContext, type HookEvent, type HookOutput, type Launch, type Outcome } from "./context.ts";
import { ignoreErrors } from "./files.ts";
import { identifyHost } from "./hosts/hosts.ts";
import { waitForCall } from "./hosts/transcript.ts";
import { announceRestriction, findRestriction, type Restriction } from "./privacy/restriction.ts";

type Main = (launch: Launch) => Promise<void>;
type EventOf<Kind> = Extract<HookEvent, { kind: Kind }>;

/** What an entry script wants done with an event. */
export interface Plan {
  /** Emitted even in a restricted session. */
  output?: HookOutput;
  hooks?: Partial<Record<HookName, () => Outcome | Promise<Outcome>>>;
}

const MAX_PAYLOAD_LENGTH = 32_000_000;
const SMALL_PAYLOAD_LENGTH = 100_000;
const DEBOUNCE_MS = 50;
const INPUT_TIMEOUT_MS = 3000;

/** Creates the main function of an entry script. Whatever goes wrong in it, the session goes on undisturbed. */
export function createEntryPoint<Kind extends HookEvent["kind"]>(
  kind: Kind,
  createPlan: (event: EventOf<Kind>, context: Context, restriction: Restriction | undefined) => Plan,
): Main {
  return async (launch) => {
    try {
      const payload = await readPayload(process.stdin).finally(() => process.stdin.destroy());
      const host = identifyHost(payload, process.env);
      const { event, session } = host?.parse(payload, process.env) ?? {};
      if (!host || !session || event?.kind !== kind) return;

      // A private read just before a call to Patricia may not be in the transcript yet.
      if (event.kind === "tool" && event.callId && session.tracksContext) await waitForCall(session, event.callId);
      const context = createContext(session, launch, { rescan: event.kind === "start" && !event.isCompaction });
      const restriction = findRestriction(context, event);
      const { output = {}, hooks = {} } = createPlan(event as EventOf<Kind>, context, restriction);
      const notice = output.commandResponse ? {} : announceRestriction(restriction, event, context);
      const outcomes = restriction ? [] : await runHooks(hooks, context);
      const response = host.emit(event, combineOutputs([notice, output, ...outcomes]));
      if (!response) return;
      writeSync(response.descriptor, response.text);
      process.exitCode = response.status;
    } catch (error) {
      recordCrash(error);
    }
  };
}

/** Runs the enabled hooks concurrently, and records what each decided. One's fault does not silence another. */
export function runHooks(hooks: NonNullable<Plan["hooks"]>, context: Context): Promise<Outcome[]> {
  return Promise.all(
    HOOK_NAMES.flatMap((name) => {
      const runHook = hooks[name];
      if (!runHook || context.settings.disabledHooks.has(name)) return [];
      return Promise.try(runHook)
        .catch(createCrashOutcome)
        .then((outcome) => {
          recordOutcome(name, outcome, context);
          return outcome;
        });
    }),
  );
}

/** Records `outcome` for the session's status and, for `doctor`, as the hook's last in any session. */
function recordOutcome(
  name: HookName,
  { result, reason, toAgent }: Outcome,
  { state, credential, now }: Context,
): void {
  state.write(KEYS.outcome(name), { result, reason, at: now, credential: credential.summary });
  if (toAgent) state.session.add(KEYS.outputCount(name));
  if (name === "recall") state.session.add(KEYS.lastRecall, reason);
}

/** Records a fault outside any one hook, for `doctor` to report. */
export function recordCrash(error: unknown): void {
  const state = openState(getDirectories(process.env).config, "");
  state.write(KEYS.outcome("entry"), { ...createCrashOutcome(error), at: Date.now() });
}

/** An error's message could quote a prompt, so only its name is kept. */
function createCrashOutcome(error: unknown): Outcome {
  return { result: "crashed", reason: (error as Error).name };
}

function combineOutputs(outputs: HookOutput[]): Required<HookOutput> {
  const joinField = (key: keyof HookOutput, separator = "\n"): string =>
    outputs.flatMap((output) => output[key] || []).join(separator);
  return {
    toAgent: joinField("toAgent", "\n\n"),
    toUser: joinField("toUser"),
    commandResponse: joinField("commandResponse"),
    askReason: joinField("askReason"),
  };
}

/** Resolves with the JSON object on `stream` as soon as it is complete, or with an empty one if there is none. */
function readPayload(stream: NodeJS.ReadableStream): Promise<Record<string, unknown>> {
  return new Promise((resolve) => {
    let text = "";
    const tryToParse = (): void => ignoreErrors(() => resolve(Object(JSON.parse(text.trim()))));
    // Parsing after every chunk of a large payload would take quadratic time, so that is debounced.
    const debounceTimer = setTimeout(tryToParse, DEBOUNCE_MS).unref();
    setTimeout(resolve, INPUT_TIMEOUT_MS, {}).unref();
    stream.setEncoding("utf8").on("error", () => resolve({}));
    stream.on("data", (chunk: string) => {
      text += chunk;
      debounceTimer.refresh();
      if (text.length > MAX_PAYLOAD_LENGTH) resolve({});
      else if (text.length < SMALL_PAYLOAD_LENGTH) tryToParse();
    });
    stream.on("end", () => {
      tryToParse();
      resolve({});
    });
  });
}
