// Extracts the URLs that a shell command would request, without running it.

const HTTP_CLIENTS =
  "curl curlie wget http https httpie xh xhs aria2c lynx w3m invoke-webrequest invoke-restmethod iwr irm".split(" ");
const INTERPRETERS = "python py node deno bun tsx ruby perl php rscript".split(" ");
const SHELLS = "sh bash zsh dash pwsh powershell eval ssh watch".split(" ");
/** Programs and shell keywords that precede the program that is run. */
const COMMAND_PREFIXES =
  "sudo env time timeout nice nohup command exec xargs npx uv uvx poetry if then else do while until export try ! {".split(
    " ",
  );
/** Clients whose argument is only a path, and the base URL of each. */
const API_COMMANDS: Record<string, string> = { "gh api": "api.github.com", "glab api": "gitlab.com/api" };

/** Flags whose value is sent or saved, but is not where the request goes. */
const VALUE_FLAG =
  /^(?:-[sSLfkvGiO]*[dHeAFuobxT]|--(?:data[\w-]*|json|header|referer|user-agent|form[\w-]*|user|output[\w-]*|cookie|proxy|post-data|body-data|resolve)|-(?:[Bb]ody|[Hh]eaders|[Oo]ut[Ff]ile|[Ii]n[Ff]ile|[Pp]roxy))$/;

/** Calls that make a request, in the common scripting languages. */
const REQUEST_CALL =
  /\b(?:fetch|urlopen|axios|got|ky|file_get_contents|curl_init|HTTPS?Connection|Request|getprint)\s?\(|\b(?:requests|httpx|aiohttp|urllib3|axios|https?|session|client|Faraday|HTTParty|URI)(?:["']\))?\.(?:get|post|put|patch|delete|head|request|open|Session|(?:Async)?Client\w*|PoolManager)\b|\bimport (?:\w+, ?){0,9}(?:requests|httpx|aiohttp)\b|Net::HTTP|LWP|HTTP::Tiny/;
const URL_IN_CODE = /(?<=["'`(])(?:https?:\/\/[^\s"'`)]{1,500}|[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}(?=["'`]))/g;

const ASSIGNMENT = /^\$?(\w+)=(.*)/;

const MAX_URLS = 200;
const MAX_CODE_LENGTH = 1_000_000;

/** Returns the URLs that `script` would request, without those that it only quotes, searches for or clones. */
export function extractRequestedUrls(script: string, depth = 0): string[] {
  const variables = new Map<string, string>();
  const expandVariables = (word: string): string =>
    word.slice(0, 2000).replace(/\$\{?(\w+)\}?/g, (_, name: string) => variables.get(name) ?? name);

  const urls = new Set<string>();
  for (const { words: rawWords, input } of splitCommands(script.replace(/(?<= )`\r?\n/g, ""))) {
    const words = joinAssignment(rawWords);
    const start = findProgramIndex(words);
    for (const word of words.slice(0, start)) {
      const [, name, value] = ASSIGNMENT.exec(word) ?? [];
      if (name && value) variables.set(name, expandVariables(value).slice(0, 2000));
    }
    for (const url of extractCommandUrls({ words: words.slice(start), input }, depth).slice(0, MAX_URLS))
      urls.add(expandVariables(url));
    if (urls.size >= MAX_URLS) break;
  }
  return [...urls];
}

/** PowerShell writes `$url = "…"` and `$reply = irm …`, where other shells write `url="…"` and `reply=$(curl …)`. */
function joinAssignment(words: string[]): string[] {
  const [name = "", operator, ...value] = words;
  if (operator !== "=" || !name.startsWith("$")) return words;
  return value.length === 1 ? [`${name}=${value[0]}`] : value;
}

function findProgramIndex(words: string[]): number {
  const isPrefix = (word: string, index: number): boolean =>
    ASSIGNMENT.test(word) ||
    COMMAND_PREFIXES.includes(word) ||
    (index > 0 && /^(?:-|\d+\w?$|run$|\{\}$)/.test(word)) ||
    words[index - 1] === "-u";
  const start = words.findIndex((word, index) => !isPrefix(word, index));
  return start < 0 ? words.length : start;
}

function extractCommandUrls({ words: [path = "", ...args], input }: Command, depth: number): string[] {
  const fileName = path.slice(-100).split(/[\\/]/).at(-1) ?? "";
  const program = fileName.toLowerCase().replace(/[\d.]*(?:\.exe)?$/, "");
  if (HTTP_CLIENTS.includes(program)) {
    return args
      .filter((_, index) => !takesValue(args[index - 1] ?? "", program))
      .map((word) => word.replace(/^--url=|^-uri:/i, ""))
      .filter((word) => /^(?:https?:\/\/|\$|[\w.$@{}-]+(?::\d+)?(?:[/?]|$))/i.test(word) && /[.$]/.test(word));
  }
  if (INTERPRETERS.includes(program)) {
    const code = [...args.filter((word) => word.includes("(") || word.includes(" ")), input]
      .join("\n")
      .slice(0, MAX_CODE_LENGTH);
    const uncommentedCode = code.replace(/^[ \t]{0,40}(?:#|\/\/).*/gm, "");
    return REQUEST_CALL.test(uncommentedCode) ? (uncommentedCode.match(URL_IN_CODE) ?? []) : [];
  }
  if (SHELLS.includes(program) && depth < 2) {
    const scripts = [...args.filter((word) => word.includes(" ")).slice(0, 3), input];
    return scripts.flatMap((script) => extractRequestedUrls(script, depth + 1));
  }
  const baseUrl = API_COMMANDS[`${program} ${args[0]}`];
  return baseUrl ? [baseUrl] : [];
}

/** Short flags differ between clients: only curl's are listed, and its -O takes no value. */
function takesValue(flag: string, program: string): boolean {
  if (!flag.startsWith("-")) return false;
  if (program !== "curl" && /^-[a-zA-Z]{1,3}$/.test(flag)) return /^-[Oo]$/.test(flag);
  return VALUE_FLAG.test(flag);
}

/** One program with its arguments, unquoted, and the text of its here-document. */
export interface Command {
  words: string[];
  input: string;
}

/** Bounds the work on a command line of megabytes. A quoted string or a here-document is one token, however long. */
const MAX_TOKENS = 100_000;
const COMMAND_SEPARATORS = ["\n", ";", "&", "|", "(", ")", "`", "$("];
/** Besides white space: line continuations and the here-string operator. */
const WORD_SEPARATORS = ["\\\n", "\\\r\n", "<<<"];

/** Splits shell text into simple commands, those inside `$(…)` too. Nothing is expanded, and no input is an error. */
export function splitCommands(script: string, depth = 0): Command[] {
  const tokenPattern =
    /[ \t\r]+|\\\r?\n|(?<![^\s;&|(])#[^\n]*|<<-?[ \t]*\\?(["']?)([\w.-]+)\1|\$\(|[\n;&|()`'"]|\\[\s\S]?|<<<|[^\s;&|()`'"\\$<]+|[\s\S]/y;
  const commands: Command[] = [];
  const substituted: Command[] = [];
  let command: Command = { words: [], input: "" };
  let word: string | undefined;
  let hereDocuments: { command: Command; delimiter: string }[] = [];

  const endWord = (): void => {
    if (word !== undefined) command.words.push(word);
    word = undefined;
  };
  const endCommand = (): void => {
    endWord();
    if (command.words.length > 0) commands.push(command);
    command = { words: [], input: "" };
  };
  const readUntil = (end: number, delimiterLength: number): string => {
    const text = script.slice(tokenPattern.lastIndex, end < 0 ? undefined : end);
    tokenPattern.lastIndex = end < 0 ? script.length : end + delimiterLength;
    return text;
  };

  for (let count = 0; count < (depth > 0 ? MAX_TOKENS / 1000 : MAX_TOKENS); count++) {
    const [text, , delimiter] = tokenPattern.exec(script) ?? [];
    if (text === undefined) break;
    if (delimiter) {
      hereDocuments.push({ command, delimiter });
    } else if (text === "'") {
      word = (word ?? "") + readUntil(script.indexOf("'", tokenPattern.lastIndex), 1);
    } else if (text === '"') {
      const quoted = readUntil(findClosingQuote(script, tokenPattern.lastIndex), 1);
      const substitution = quoted.search(/(?<!\\)\$\(/);
      if (substitution >= 0 && depth < 2)
        substituted.push(...splitCommands(quoted.slice(substitution), depth + 1).slice(0, 20));
      word = (word ?? "") + (quoted.length > MAX_TOKENS ? quoted : quoted.replace(/\\(["\\$`])/g, "$1"));
    } else if (COMMAND_SEPARATORS.includes(text)) {
      endCommand();
      if (text !== "\n") continue;
      for (const { command, delimiter } of hereDocuments) {
        const end = new RegExp(`^[ \\t]*${delimiter}\\r?$`, "gm");
        end.lastIndex = tokenPattern.lastIndex;
        const match = end.exec(script);
        command.input = readUntil(match?.index ?? -1, match?.[0].length ?? 0);
      }
      hereDocuments = [];
    } else if (!text.trim() || WORD_SEPARATORS.includes(text) || (text.startsWith("#") && word === undefined)) {
      endWord();
    } else {
      word = (word ?? "") + (text.startsWith("\\") ? text.slice(1) : text);
    }
  }
  endCommand();
  return [...commands, ...substituted];
}

function findClosingQuote(script: string, startIndex: number): number {
  for (let index = startIndex; index < script.length; index++) {
    if (script[index] === "\\") index++;
    else if (script[index] === '"') return index;
  }
  return -1;
}
