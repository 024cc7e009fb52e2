import { styleText } from "node:util";
import { HOOK_NAMES, type HookName } from "../../hooks/lib/config/settings.ts";
import { type Context, createCliContext } from "../../hooks/lib/context.ts";
import { parsePrompt } from "../../hooks/lib/hosts/prompt.ts";
import { findRestriction } from "../../hooks/lib/privacy/restriction.ts";
import { buildQuery, type Query, SKIP_REASONS } from "../../hooks/lib/query/build_query.ts";
import { readLines } from "../../hooks/lib/query/lines.ts";
import { type Check, checkMachine, formatAge, readLastOutcome } from "../../hooks/lib/status.ts";
import { toSingleLine } from "../../hooks/lib/text.ts";
import { isTypedCommand } from "../../hooks/lib/typed_commands.ts";
import { defineCommand } from "../command.ts";
import { checkConnection, isSandboxed, SANDBOX_FIX } from "../doctor/check_connection.ts";

const COLORS = { ok: "green", note: "yellow", problem: "red" } as const;

const NEVER_RAN: Check = {
  name: "hooks",
  status: "note",
  detail: "none has run in this profile in the last seven days",
  remedy: "Start a new session, with node on the host's PATH. In Codex, trust the plugin's hooks.",
};
const STATE_IN_SANDBOX: Check = {
  name: "state",
  status: "note",
  detail: "not checked, since this command runs in a sandbox",
  remedy: SANDBOX_FIX,
};

export const command = defineCommand({
  usage: `doctor [options]

Checks the runtime, the settings, the token, the server and the proxy, and shows what each hook last did.

  --json             Print the report as JSON
  --prompt "<text>"  Only show what recall would send for this prompt from this directory, and which
                     rule dropped what; nothing is sent`,
  options: { json: { type: "boolean" }, prompt: { type: "string" } },
  async run({ values }, launch) {
    const print = (report: object, text: string): void =>
      console.log(values.json ? JSON.stringify(report, null, 2) : text);
    const context = createCliContext(launch);
    if (values.prompt !== undefined) {
      const { query, reason, dropped = [] } = previewQuery(values.prompt, context);
      const verdict = query
        ? `recall would send: ${query}`
        : `recall would send nothing: ${toSingleLine(reason ?? "")}`;
      print({ query: query ?? null, reason, dropped }, [verdict, ...formatDropped(dropped)].join("\n"));
      return 0;
    }

    const restriction = findRestriction(context);
    const hooks = HOOK_NAMES.map((name) => {
      const last = readLastOutcome(context.state, name);
      return {
        name,
        enabled: !context.settings.disabledHooks.has(name),
        last: last ? { result: last.result, reason: last.reason, at: new Date(last.at) } : null,
      };
    });
    const checks = [
      ...checkMachine(context, restriction).map((check) =>
        check.name === "state" && isSandboxed() ? STATE_IN_SANDBOX : check,
      ),
      ...(await checkConnection(context)),
      ...(hooks.some(({ enabled }) => enabled) && hooks.every(({ last }) => !last) ? [NEVER_RAN] : []),
    ];
    const ok = checks.every(({ status }) => status !== "problem");
    const outcomes = HOOK_NAMES.map((name) => toSingleLine(`${name}: ${describeHook(context, name)}`));
    print({ ok, checks, hooks }, [...checks.map(formatCheck), "", ...outcomes].join("\n"));
    return ok ? 0 : 1;
  },
});

/** A missing token is no reason here, since the hooks may have one that this command cannot see. */
function previewQuery(rawText: string, context: Context): Pick<Query, "query" | "dropped"> & { reason?: string } {
  const { settings, credential } = context;
  const restriction = findRestriction(context, { kind: "prompt", rawText, isAutomatic: false });
  if (restriction) return { reason: settings.errors[0] ?? restriction.reason };
  if (settings.disabledHooks.has("recall"))
    return { reason: `it is turned off by ${settings.disabledHooks.get("recall")}` };
  if (credential.token === undefined && credential.code !== "missing") return { reason: credential.reason };
  const prompt = parsePrompt(rawText);
  if (prompt.origin === "user" && isTypedCommand(prompt.text)) return { reason: "a typed command, or a misspelt one" };
  const { query, skipReason, dropped } = buildQuery({ ...prompt, lines: readLines(prompt.text) }, context.session);
  return { query, reason: skipReason && SKIP_REASONS[skipReason], dropped };
}

function formatDropped(dropped: NonNullable<Query["dropped"]>): string[] {
  return [...Map.groupBy(dropped, ({ ruleId }) => ruleId)].map(
    ([ruleId, parts]) => `  dropped by ${ruleId}: ${toSingleLine(parts.map(({ text }) => text).join(", "), 200)}`,
  );
}

function describeHook({ settings, state }: Context, name: HookName): string {
  if (settings.disabledHooks.has(name)) return "off";
  const last = readLastOutcome(state, name);
  return last ? `${last.result}, ${last.reason} (${formatAge(last.at)})` : "has not run yet";
}

function formatCheck({ name, status, detail, remedy }: Check): string {
  const line = `${styleText(COLORS[status], status.padEnd(8))}${name.padEnd(9)}${toSingleLine(detail, 100_000)}`;
  return remedy ? `${line}\n${" ".repeat(17)}${toSingleLine(remedy)}` : line;
}
