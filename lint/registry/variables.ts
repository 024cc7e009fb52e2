import { homedir } from "node:os";
import { unescape as decodePercents } from "node:querystring";
import { isObject } from "../../hooks/lib/files.ts";
import { hasRandomSegment, MIN_SECRET_LENGTH, type Redaction } from "./redact.ts";

/** The variables that may hold Patricia's token. No other plugin's server receives them. */
const EXCLUDED_VARIABLE = /^(?:PATRICIA_MCP_TOKEN|CLAUDE_PLUGIN_OPTION_TOKEN)$/i;
const ROOT_VARIABLES = [
  "PLUGIN_ROOT",
  "CLAUDE_PLUGIN_ROOT",
  "CURSOR_PLUGIN_ROOT",
  "CLAUDE_PROJECT_DIR",
  "extensionPath",
];
const DATA_VARIABLES = ["PLUGIN_DATA", "CLAUDE_PLUGIN_DATA"];
const VARIABLE_REFERENCE = /\$\{(?:env:)?([\w.]+)(?::-([^}]*))?\}/g;
const CREDENTIAL_WORD = /KEY|TOKEN|SECRET|PASS|CREDENTIAL/i;
/** A name whose value is a credential whatever its form. SORT_KEY, TOKEN_TYPE and TOKENIZER are not. */
const CREDENTIAL_NAME =
  /(?:(?<!(?:CACHE|FOREIGN|PARTITION|PRIMARY|PROJECT|SORT|SPACE)_)KEY|TOKEN|SECRET|PASS(?:WORD|WD|PHRASE)|_(?:PASS|PWD|PAT))S?(?:_(?:\d+|DEV|PROD|TEST))?$/i;
/** Words joined as in an enum value: "read_only", "eu-west-1", "gpt-4.1". */
const IDENTIFIER = /^[\w -]+(?:\.\d[\w-]*)*$/;

export interface Variables {
  /** The environment that a server inherits. */
  env: NodeJS.ProcessEnv;
  /** Substitutes each variable as a host would, or throws if one is not set. */
  expandVariables(text: unknown): string;
  redactions: Redaction[];
}

/** Returns the variables that a server's manifest entry can use. Of `userConfig`, only the defaults are known. */
export function createVariables(
  entry: object,
  { root, dataDirectory, userConfig = {} }: { root: string; dataDirectory: string; userConfig?: object },
): Variables {
  const inherited = Object.entries(process.env).filter(([name]) => !EXCLUDED_VARIABLE.test(name));
  const directories = [
    ...ROOT_VARIABLES.map((name) => [name, root] as const),
    ...DATA_VARIABLES.map((name) => [name, dataDirectory] as const),
  ];
  const env = Object.fromEntries([...inherited, ...directories]);
  const defaults = Object.entries(userConfig).map(([name, option]) => [
    `user_config.${name}`,
    isObject(option) ? option.default : undefined,
  ]);
  const values = { ...env, ...Object.fromEntries(defaults) };
  const referencedNames = new Set(
    JSON.stringify(entry)
      .matchAll(VARIABLE_REFERENCE)
      .map(([, name]) => name),
  );

  return {
    env,
    expandVariables: (text) =>
      String(text).replace(VARIABLE_REFERENCE, (_, name: string, fallback?: string) => {
        const value = values[name] ?? fallback;
        if (value === undefined) throw new Error(`it needs ${name}, which is not set`);
        return String(value);
      }),
    redactions: [
      ...[...directories, ["HOME", homedir()] as const]
        .filter(([, value]) => value.length > 1)
        .map(([name, value]): Redaction => ({ name, value, kind: "path" })),
      ...inherited
        .filter(([name]) => referencedNames.has(name) || CREDENTIAL_WORD.test(name))
        .flatMap(([name, value = ""]) => listRedactions(name, value)),
    ],
  };
}

function listRedactions(name: string, value: string): Redaction[] {
  const url = URL.parse(value);
  const isSecret =
    CREDENTIAL_NAME.test(name) || hasRandomSegment(value) || !!url?.password || /[!#$%&*+=?^]/.test(value);
  if (!isSecret && IDENTIFIER.test(value)) return [];
  // A server may echo only the credential of a URL or of a header value.
  const parts = [decodePercents(url?.password ?? ""), ...value.split(/[\s/?&=]/).filter(hasRandomSegment)];
  return [...new Set([value, ...parts])]
    .filter((part) => part.length >= MIN_SECRET_LENGTH)
    .map((part) => ({ name, value: part, kind: isSecret ? "secret" : "location" }));
}
