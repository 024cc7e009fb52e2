import { applyFixes, type FixResult } from "../../lint/apply_fixes.ts";
import { readLayout } from "../../lint/layouts/read_layout.ts";
import { RECORDINGS_DIRECTORY } from "../../lint/layouts/recordings.ts";
import { lintScopes } from "../../lint/lint.ts";
import { ANY_PLUGIN_PRESET, createStrictPreset, type Preset } from "../../lint/presets.ts";
import { readRegistry } from "../../lint/registry/registry.ts";
import { escapeControls, FORMATTERS, formatCount } from "../../lint/report.ts";
import type { Scope } from "../../lint/resolve/context.ts";
import type { Server } from "../../lint/resolve/server.ts";
import { defineCommand } from "../command.ts";
import { assertPluginOptions, OWN_REGISTRY, readStrictScope, TARGET_OPTIONS } from "../lint_targets.ts";

interface LintInput {
  scopes: Scope[];
  servers: Server[];
  preset: Preset;
}

export const command = defineCommand({
  usage: `lint [options] [path…]

Checks the tool names and calls in a plugin against a server's tools. With no paths it checks this plugin.

  --plugin <directory>     Check a plugin, a marketplace or a project, and any paths, against its ${RECORDINGS_DIRECTORY}/
  --fix                    Correct prefixes, and names that have one clear match
  --format <format>        text (default; groups repeats), unix (one line each), json or github

Without --plugin, every backticked identifier must be known:

  --registry <file>        A tools/list result (default: this plugin's)
  --vocabulary <file>      The words that are not in the registry, such as result fields
  --prefix <mcp__name__>   What qualified names must start with; may be repeated
  --partial                Let the skills leave some tools unnamed
  --max-description <n>    Characters in a skill's description (default: 260)
  --max-skill <n>          Characters in a SKILL.md (default: 5000)`,
  options: {
    ...TARGET_OPTIONS,
    fix: { type: "boolean" },
    format: { type: "string", default: "text" },
    prefix: { type: "string", multiple: true },
    partial: { type: "boolean" },
    "max-description": { type: "string" },
    "max-skill": { type: "string" },
  },
  takesPaths: true,
  run({ values, positionals }) {
    const formatResult = FORMATTERS.get(values.format);
    if (!formatResult) throw new Error(`unknown format "${values.format}"; use ${[...FORMATTERS.keys()].join(", ")}.`);
    if (values.plugin !== undefined) assertPluginOptions(values, ["format", "fix"]);

    const readStrictInput = (): LintInput => {
      const scope = readStrictScope(values, positionals, readRegistry(values.registry ?? OWN_REGISTRY));
      const preset = createStrictPreset({
        maxLengths: {
          description: parseLength(values["max-description"] ?? "260"),
          skill: parseLength(values["max-skill"] ?? "5000"),
        },
        allowsUnnamedTools: !!values.partial,
        allowsUnusedWords: positionals.length > 0 && values.vocabulary === undefined,
      });
      return { scopes: [scope], servers: scope.servers, preset };
    };
    const runLint = () => {
      const input = values.plugin === undefined ? readStrictInput() : readPluginInput(values.plugin, positionals);
      return { ...lintScopes(input.scopes, input.preset), servers: input.servers };
    };

    if (values.fix) printFixResult(applyFixes(() => runLint().diagnostics, values.plugin ?? "."));
    const result = runLint();
    console.log(formatResult(result, result.servers));
    return result.diagnostics.some(({ severity }) => severity === "error") ? 1 : 0;
  },
});

function readPluginInput(directory: string, extraPaths: string[]): LintInput {
  const { scopes, servers, readFailures } = readLayout(directory, extraPaths);
  const readError = readFailures.find(({ severity }) => severity === "error")?.message;
  const recordingAdvice = `add ${RECORDINGS_DIRECTORY}/<server>.json, such as {"tools": ["search_notes"]}`;
  if (servers.length === 0) {
    throw new Error(
      readError ?? `${directory} declares no MCP server. For one that users install, ${recordingAdvice}.`,
    );
  }
  if (!servers.some(({ registry }) => registry)) {
    throw new Error(
      readError ?? `no server of ${directory} is recorded; run "refresh --plugin" on it, or ${recordingAdvice}.`,
    );
  }
  if (scopes.every(({ sources }) => sources.length === 0)) {
    throw new Error(
      readError ??
        `found no skills, agents, commands, hooks or settings in ${directory}; name the paths to check after it.`,
    );
  }
  return { scopes, servers, preset: ANY_PLUGIN_PRESET };
}

/** Prints to standard error, since standard output holds only the report, which may be JSON. */
function printFixResult({ editCount, fixedFiles, errorsByFile }: FixResult): void {
  for (const [file, reason] of errorsByFile)
    console.error(escapeControls(`patricia-plugin: cannot fix ${file}: ${reason}`));
  console.error(`Fixed ${formatCount(editCount, "finding")} in ${formatCount(fixedFiles.size, "file")}.`);
}

function parseLength(text: string): number {
  if (!/^\d+$/.test(text)) throw new Error(`"${text}" is not a number of characters.`);
  return Number(text);
}
