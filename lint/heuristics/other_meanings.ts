import { isRouterSchema } from "../registry/schema.ts";
import { type Context, getSourcesWithTools, type Reference } from "../resolve/context.ts";
import { listDeclaredNames, listNames } from "./declared_names.ts";
import { getLeadingWord, listNouns, splitWords, toSingular, VERBS } from "./similarity.ts";

type Predicate = (reference: Reference) => boolean;

/** The built-in tools of other hosts. Claude Code's start with a capital letter. */
const HOST_TOOLS = new Set(
  `bash shell read write edit glob grep task skill apply_patch exec_command update_plan spawn_agent request_user_input
  ask_user web_search web_fetch google_web_search google_web_fetch read_file write_file edit_file create_file list_dir
  list_directory run_shell_command run_terminal_cmd run_in_terminal`.split(/\s+/),
);
const CAPITALIZED_NAME = /^[A-Z][A-Za-z]*$/;
const OTHER_HOST_PREFIX = /^mcp_|__/;
/** As in "the GitHub MCP server's x tool". */
const NAMED_SERVER =
  /\b(?!(?:The|This|An?|Use|Call|No|If|Via|With|All|Available|Using|MCP)\b)([A-Z][\w.-]+)\**(?: MCP| server| plugin)\b/g;
const CODE_SPAN = /`([^`\n]+)`/g;
const COMMAND_LINE = /^[\w-]+ (?!\w+[=:])[\w-]/;

/** What else a name that resembles a tool may be. Each factory scans the scope once and returns a predicate. */
const PREDICATE_FACTORIES: ((context: Context, unlisted: Reference[]) => Predicate)[] = [
  matchHostTools,
  matchOtherServerTools,
  matchOtherServerFamilies,
  matchRouterCommands,
  matchDeclaredNames,
  matchOrdinaryWords,
];

/** Returns a predicate: whether the plugin, its host or another server uses a name for something else. */
export function matchOtherMeanings(context: Context, unlisted: Reference[]): Predicate {
  const predicates = PREDICATE_FACTORIES.map((createPredicate) => createPredicate(context, unlisted));
  return (reference) => predicates.some((predicate) => predicate(reference));
}

function matchHostTools(): Predicate {
  return ({ name }) => HOST_TOOLS.has(name) || CAPITALIZED_NAME.test(name) || OTHER_HOST_PREFIX.test(name);
}

/** The name is qualified with another server's prefix somewhere, or its sentence names another server. */
function matchOtherServerTools({ servers, foreignReferences }: Context, unlisted: Reference[]): Predicate {
  const serverNames = servers.map(({ name }) => name.toLowerCase());
  const names = new Set(foreignReferences.map(({ name }) => name));
  for (const { name, source, offset, syntax } of unlisted) {
    if (syntax === "text") continue;
    const window = source.text.slice(Math.max(0, offset - 60), offset);
    const sentence = window.split(/[.\n]/).at(-1) ?? "";
    const owners = [...sentence.matchAll(NAMED_SERVER)].map(([, owner = ""]) => owner.toLowerCase());
    if (owners.some((owner) => !serverNames.some((serverName) => serverName.includes(owner)))) names.add(name);
  }
  return ({ name }) => names.has(name);
}

/**
 * Several names share a first word that no listed tool has, as browser_click and browser_type do. Renamed tools do too,
 * but they keep the server's nouns or occur among its tools.
 */
function matchOtherServerFamilies(context: Context, unlisted: Reference[]): Predicate {
  const { tools, servers } = context;
  const listedWords = new Set(
    [...tools.keys(), ...servers.map(({ name }) => name)].flatMap(splitWords).map(toSingular),
  );
  const listedNouns = listedWords.difference(VERBS);
  const sourcesWithTools = getSourcesWithTools(context);
  const candidates = unlisted.filter(({ syntax }) => syntax !== "text");
  const families = Map.groupBy(candidates, ({ name }) => getLeadingWord(name));
  for (const [leadingWord, members] of families) {
    const firstWord = leadingWord?.slice(0, -1);
    const names = [...new Set(members.map(({ name }) => name))];
    const isForeign =
      firstWord &&
      names.length > 1 &&
      !listedWords.has(toSingular(firstWord)) &&
      !VERBS.has(firstWord) &&
      !names.every((name) => listNouns(name).some((noun) => listedNouns.has(noun))) &&
      !members.every(({ source }) => sourcesWithTools.has(source));
    if (!isForeign) families.delete(leadingWord);
  }
  return ({ name }) => families.has(getLeadingWord(name));
}

/** A router's commands usually start with its name. */
function matchRouterCommands({ tools }: Context): Predicate {
  const routers = [...tools.values()].flat().filter(({ inputSchema }) => isRouterSchema(inputSchema));
  return ({ name }) => routers.some((router) => name.startsWith(`${router.name}_`));
}

/** An argument, a server, a file, or something that the plugin's code declares or runs. */
function matchDeclaredNames({ knownNames, servers, sources, documents }: Context): Predicate {
  const blocks = documents.flatMap((document) => document.blocks);
  const spans = new Set(
    blocks.flatMap(({ kind, text }) =>
      kind === "inline" ? [...text.matchAll(CODE_SPAN)].map(([, span = ""]) => span) : [],
    ),
  );
  const names = new Set([
    ...knownNames,
    ...servers.flatMap(({ name, prefixes }) => [name, ...prefixes.flatMap((prefix) => prefix.split("_"))]),
    ...sources.flatMap(({ file }) => listNames(file)),
    ...blocks.flatMap((block) => (block.kind === "code" ? listDeclaredNames(block) : [])),
    ...[...spans].flatMap((text) => listDeclaredNames({ text, language: COMMAND_LINE.test(text) ? "sh" : "" })),
  ]);
  return ({ name }) => names.has(name);
}

/** A word of the prose or of the tools' descriptions, such as a result field. Only "the x tool" makes it a tool. */
function matchOrdinaryWords({ tools, documents }: Context): Predicate {
  const descriptionWords = new Set(listNames(JSON.stringify([...tools.values()]).replaceAll("\\n", " ")));
  const paragraphs = documents.flatMap(({ blocks }) => blocks.filter(({ kind }) => kind === "inline"));
  const prose = paragraphs.map(({ text }) => text.replace(CODE_SPAN, "")).join(" ");
  const proseWords = new Set(prose.toLowerCase().match(/[a-z]+/g));
  return ({ name, usage }) => usage !== "named" && (descriptionWords.has(name) || proseWords.has(name));
}
