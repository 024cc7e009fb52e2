import { ignoreSharedArguments, markAbbreviatedCalls } from "./heuristics/abbreviated_calls.ts";
import { unmarkArgumentValues } from "./heuristics/argument_values.ts";
import { markGatedTools } from "./heuristics/gated_tools.ts";
import { dropAmbiguousCalls, ignoreVariables } from "./heuristics/informal_calls.ts";
import { inferServers, markAlternateForms, stripOtherHostPrefixes } from "./heuristics/prefixes.ts";
import { markCalledTools, markPresentedTools } from "./heuristics/presented_as_tool.ts";
import { bindProseArguments } from "./heuristics/prose_arguments.ts";
import { addDescriptionNames, addProseNames } from "./heuristics/prose_names.ts";
import { dropIrrelevantNames } from "./heuristics/relevance.ts";
import { annotateUsage } from "./heuristics/usage.ts";
import { bindCalls, bindPairs } from "./resolve/bind_values.ts";
import { assignSoleServer, type Pass } from "./resolve/context.ts";
import { brokenLink } from "./rules/broken_link.ts";
import { docsOnlyWord } from "./rules/docs_only_word.ts";
import { frontMatter } from "./rules/front_matter.ts";
import { missingArgument } from "./rules/missing_argument.ts";
import { noTools } from "./rules/no_tools.ts";
import type { Rule } from "./rules/rule.ts";
import { createTooLongRule, type MaxLengths } from "./rules/too_long.ts";
import { unknownArgument } from "./rules/unknown_argument.ts";
import { unknownIdentifier } from "./rules/unknown_identifier.ts";
import { unknownTool } from "./rules/unknown_tool.ts";
import { unnamedTool } from "./rules/unnamed_tool.ts";
import { unreadableFile } from "./rules/unreadable_file.ts";
import { createVocabularyRule } from "./rules/vocabulary.ts";
import { wrongPrefix } from "./rules/wrong_prefix.ts";
import { wrongType } from "./rules/wrong_type.ts";
import { wrongValue } from "./rules/wrong_value.ts";

/** The rules to run, and the passes that resolve names for them, in order. No rule knows which preset runs it. */
export interface Preset {
  passes: Pass[];
  rules: Rule[];
}

/** For any plugin: only what would make a call or a match fail. */
export const ANY_PLUGIN_PRESET: Preset = {
  passes: [
    annotateUsage,
    addProseNames,
    stripOtherHostPrefixes,
    inferServers,
    dropIrrelevantNames,
    markAlternateForms,
    markPresentedTools,
    unmarkArgumentValues,
    markGatedTools,
    bindProseArguments,
    dropAmbiguousCalls,
    bindCalls,
    markAbbreviatedCalls,
    ignoreSharedArguments,
    ignoreVariables,
  ],
  rules: [unknownTool, wrongPrefix, unknownArgument, missingArgument, wrongType, wrongValue, unreadableFile],
};

/** The part of the strict preset that checks names: every backticked identifier must be known. */
export const STRICT_NAMES_PRESET: Preset = {
  passes: [addDescriptionNames, assignSoleServer, markCalledTools, bindCalls, bindPairs],
  rules: [...ANY_PLUGIN_PRESET.rules, unknownIdentifier, docsOnlyWord],
};

/** Returns the preset with every rule, which this plugin itself must pass. */
export function createStrictPreset(options: {
  maxLengths: MaxLengths;
  allowsUnnamedTools: boolean;
  allowsUnusedWords: boolean;
}): Preset {
  const { passes, rules } = STRICT_NAMES_PRESET;
  const formatRules = [frontMatter, createTooLongRule(options.maxLengths), brokenLink];
  const coverageRules = [noTools, ...(options.allowsUnnamedTools ? [] : [unnamedTool]), createVocabularyRule(options)];
  return { passes, rules: [...rules, ...formatRules, ...coverageRules] };
}
