import type { Trigger } from "./description.ts";

/** The command that a host runs for an event, in the two shell languages that it may use. */
export interface HookCommand {
  sh: string;
  powerShell: string;
}

/**
 * A hook exits too soon to use more than one of V8's helper threads, and each takes time to start and to stop. A young
 * generation of this size is never collected in an ordinary run, and its limit bounds the memory of a large input.
 */
const NODE_FLAGS = "--v8-pool-size=1 --min-semi-space-size=16 --max-semi-space-size=16";

/** Hosts pass a project's variables on to hooks, and Node reads these before the launcher can delete them. */
const STARTUP_VARIABLES = [
  "NODE_OPTIONS",
  "NODE_PATH",
  "NODE_COMPILE_CACHE",
  "NODE_PRESERVE_SYMLINKS",
  "NODE_USE_ENV_PROXY",
  "NODE_DEBUG",
  "NODE_DEBUG_NATIVE",
  "NODE_V8_COVERAGE",
  "OPENSSL_CONF",
];

/** Grok refuses a command that names an unset variable, as $LASTEXITCODE would be. */
const LAST_EXIT_CODE = "(Get-Variable LASTEXITCODE).Value";

const formatNotice = (text: string): string => `echo '${JSON.stringify({ systemMessage: `Patricia: ${text}` })}'`;
const NODE_MISSING = formatNotice(
  "the hooks need Node 26 or later on the PATH. Install it from nodejs.org, then restart.",
);
const NODE_FAILING = formatNotice(
  "the node on the PATH does not start, as when a version manager lacks the version that this directory selects. " +
    "Run node --version here to see why.",
);

/** Builds the command that starts the launcher under the plugin root in `rootVariable`, with a clean environment. */
export function buildHookCommand(rootVariable: string, event: Trigger["event"]): HookCommand {
  const { sh, powerShell } = handleExitStatus(
    `node ${NODE_FLAGS} "\${${rootVariable}}/hooks/launch.cjs" ${event}`,
    event,
  );
  const paths = STARTUP_VARIABLES.map((name) => `Env:${name}`);
  return {
    sh: `unset ${STARTUP_VARIABLES.join(" ")}; ${sh}; exit 0`,
    powerShell: `Remove-Item ${paths.join(",")} -ErrorAction Ignore; ${powerShell}; exit 0`,
  };
}

/**
 * Where Node is missing or fails, a session start says which, and other events have no output. A status alone cannot
 * tell: a version manager's shim may exit with any, and the launcher ends by a signal after a stalled name lookup.
 */
function handleExitStatus(launch: string, event: Trigger["event"]): HookCommand {
  switch (event) {
    case "SessionStart":
      return {
        sh: `${launch} || node -v >/dev/null || if command -v node >/dev/null; then ${NODE_FAILING}; else ${NODE_MISSING}; fi`,
        powerShell:
          `try { ${launch}; if (${LAST_EXIT_CODE}) { node -v | Out-Null }; ` +
          `if (${LAST_EXIT_CODE}) { ${NODE_FAILING} } } catch { ${NODE_MISSING} }`,
      };
    case "Stop":
      return {
        sh: `${launch}; [ $? = 2 ] && node -v >/dev/null && exit 2`,
        powerShell:
          `try { ${launch}; if (${LAST_EXIT_CODE} -eq 2) { node -v | Out-Null; ` +
          `if (${LAST_EXIT_CODE} -eq 0) { exit 2 } } } catch {}`,
      };
    default:
      return { sh: launch, powerShell: launch };
  }
}

/** Saves Claude Code the process in a scripted run, where nobody is reminded and the next prompt follows at once. */
export function skipWhenScripted({ sh, powerShell }: HookCommand): HookCommand {
  return { sh: `[ "\${CLAUDE_CODE_SESSION_ATTENDED:-1}" != 0 ] || exit 0; ${sh}`, powerShell };
}

/**
 * Keeps the agent from waiting for Node before a shell command. Claude Code's `if` filter passes every loop and
 * substitution, so a payload without `text` is dropped here. For the rest, the hook tells the host to go on without it,
 * except in a subagent, since the output of an async hook goes to the main agent. `cat` needs standard input to close,
 * so all this happens only under Claude Code, which sets CLAUDE_PID.
 */
export function filterCommands(text: string, { sh, powerShell }: HookCommand): HookCommand {
  const payload = `"\${payload:-}"`;
  const steps = [
    `launch() { ${sh}; }`,
    `[ -n "\${CLAUDE_PID:-}" ] && payload=$(cat 2>/dev/null) || launch`,
    `case ${payload} in *${text}*) ;; *) exit 0;; esac`,
    `case ${payload} in *'"agent_id":'*) ;; *) echo '{"async":true}';; esac`,
    `printf %s ${payload} | launch`,
    "exit 0",
  ];
  return { sh: steps.join("; "), powerShell };
}

/**
 * One string for either shell. A backslash escapes a quote only in sh, so only PowerShell sees `<#` open a comment,
 * which hides the sh half. For sh, `#>` opens a comment that hides the rest.
 */
export function formatForBothShells({ sh, powerShell }: HookCommand): string {
  return `echo "\\" | Out-Null <#" >/dev/null; ${sh} #>; ${powerShell}`;
}
