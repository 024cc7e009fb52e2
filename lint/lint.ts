import type { Diagnostic } from "./diagnostic.ts";
import type { Preset } from "./presets.ts";
import { type Context, createContext, type Scope } from "./resolve/context.ts";
import type { Rule } from "./rules/rule.ts";
import { getLocation, type TextFile } from "./source.ts";

export interface LintResult {
  /** In the order of the files, and by position within each. */
  diagnostics: Diagnostic[];
  counts: { files: number; tools: number; mentions: number; identifiers: number };
}

/** A comment that suppresses the diagnostics of its line or, alone on a line, of the next. */
const SUPPRESSION_COMMENT = /^(.*?)(?:<!--|\/\/|\/\*|#) *patricia-ignore\b/gm;

export function lintScopes(scopes: Scope[], { passes, rules }: Preset): LintResult {
  const recordedTools = new Set(
    scopes.flatMap(({ servers }) => servers.flatMap(({ registry }) => registry?.tools ?? [])),
  );
  const counts = { files: 0, tools: recordedTools.size, mentions: 0, identifiers: 0 };
  const diagnostics = scopes.flatMap((scope) => {
    const context = createContext(scope);
    for (const runPass of passes) runPass(context);
    counts.files += scope.sources.length;
    for (const { name, syntax } of context.references) {
      if (context.tools.has(name)) counts.mentions++;
      else if (syntax === "identifier" || syntax === "tool") counts.identifiers++;
    }
    return runRules(context, rules);
  });
  return { diagnostics, counts };
}

function runRules(context: Context, rules: Rule[]): Diagnostic[] {
  const diagnosticsByFile = new Map<TextFile, Map<string, Diagnostic>>(
    context.sources.map((source) => [source, new Map()]),
  );
  for (const { id, check } of rules) {
    for (const { source, offset, message, severity = "error", edit } of check(context)) {
      // The alternatives of one matcher can share a violation, which is reported once.
      const diagnostic = { ...getLocation(source, offset), rule: id, severity, message, edit };
      diagnosticsByFile.getOrInsert(source, new Map()).set(`${offset} ${message}`, diagnostic);
    }
  }
  return [...diagnosticsByFile].flatMap(([source, diagnostics]) => {
    if (diagnostics.size === 0) return [];
    const suppressedLines = findSuppressedLines(source);
    return [...diagnostics.values()]
      .filter(({ line }) => !suppressedLines.has(line))
      .sort((a, b) => a.line - b.line || a.column - b.column);
  });
}

function findSuppressedLines(source: TextFile): Set<number> {
  const comments = source.text.matchAll(SUPPRESSION_COMMENT);
  return new Set(comments.map(({ 1: before, index }) => getLocation(source, index).line + (before?.trim() ? 0 : 1)));
}
