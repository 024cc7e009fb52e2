// The allowlist. A token that matches none of these rules is never sent, whatever it may be.
import { isCommonWord } from "./common_words.ts";
import { createWordSet, isLetter } from "./keywords.ts";

export interface AllowlistRule {
  id: string;
  /** Tests a token without its surrounding punctuation, and with "é" or "É" in place of each non-ASCII letter. */
  matcher: { test(text: string): boolean };
  /** Lets most prompts avoid compiling the pattern. */
  requiresDigit?: boolean;
}

export const FILE_EXTENSIONS =
  createWordSet(`js jsx ts tsx cjs mjs cts mts json jsonl yml yaml toml ini cfg conf env lock md mdx mdc txt
  rst log csv tsv xml htm html css scss vue svelte astro py ipynb rb go rs java kt kts swift dart php cs csproj c h cpp hpp
  scala ex exs lua r gd sh ps1 bat sql prisma proto graphql tf tfvars gradle properties plist liquid pdf doc docx xls xlsx
  ppt pptx png jpg jpeg svg gif zip gz example nix zig elm hs clj erl sol tex hcl cmake xaml cshtml razor erb hbs ejs twig
  webp ico mp3 mp4 wav`);

/** Products and standards whose names take a number. Any other word with a number on it may be a password. */
export const NUMBERED_NAMES =
  createWordSet(`sha md aes rsa rs hs es ed argon pbkdf base utf ipv http https tls tlsv ssl sslv smbv oauth
  auth saml fido soc iso rfc pep uuidv int uint float arm amd aarch x86_ win python py node php java jdk net dotnet vue angular
  react next webpack ios iphone android macos windows ubuntu debian rhel centos alpine postgres mysql sqlite neo log slf boto
  urllib okhttp psycopg jinja web html route gpt llama qwen gemini claude resnet yolo yolov cuda stm esp nrf libssl sprint
  phase tier step`);

/** How the names of functions start. */
export const FUNCTION_PREFIXES =
  createWordSet(`get set is has use on handle create update change delete fetch load save send parse build
  make check validate verify reset refresh rotate hash generate require`);
/** How the names of classes and fields end. */
export const CLASS_SUFFIXES =
  createWordSet(`controller service manager provider handler validator generator builder factory mailer
  middleware filter guard store client form page view screen activity modal policy config exception error job id at url type
  name grant`);

/** How host names end, besides countries' two letters. */
export const HOST_SUFFIXES =
  createWordSet(`com net org edu gov mil int info biz app dev cloud tech site online store shop xyz local
  localhost internal intranet corp lan home private test invalid prod staging svc`);
/** How dotted names of methods end. None of these is a top-level domain or a common surname. */
export const METHOD_NAMES =
  createWordSet(`get set create update delete fetch load save send parse validate verify resolve find
  list add remove apply calculate compute format render emit publish subscribe cancel execute init`);
/** Parts of dotted names that are not common words. */
export const CODE_WORDS =
  createWordSet(`all any some every each now then this that has from of req res ctx err sys fmt math std
  len src opts env uuid argv stringify`);

const VERSION = String.raw`[\^~]?v?(?!\d{3}\.\d{3})\d{1,4}(?:\.(?:\d{1,3}|x)){1,2}(?:-?(?:alpha|beta|rc|canary|dev|lts)\.?\d{0,3})?`;

/** A word within a name in camel case, with the acronym before it if there is one. */
const CAMEL_CASE_WORD = String.raw`(?:[A-Z]{2,4})?(?:[A-Z][a-z]{2,14}|Id|By|To|Of|In|On|At|Up|Is|My|As|No|Db|Or|If|Qr|Ui|Ip|Io)|[A-Z]\d{1,3}|EC2|Auth2|I18n|K8s|E2E|Base64|Sha256|(?:Float|Int|Uint|Utf)\d\d?|2FA|[23]D`;

/** The parts that names are joined from. */
const NAME_PARTS = {
  word: /^(?:[a-z]{1,16}|[A-Z][a-z]{1,15}|[A-Z]{1,11}s?)$/,
  camelCase: new RegExp(
    `^(?=.*[a-z]{2})(?!.*[0-9][A-Z][0-9])(?:[a-z]{1,14}|[A-Z][a-z]?)?(?:${CAMEL_CASE_WORD}){1,8}(?:[A-Z]{1,5}s?|[A-Z][a-z])?$`,
  ),
  brand: /^(?:[A-Z]?[a-z]{1,8}[A-Z]{2,6}|[A-Za-z]{2,5}|[A-Z]{2,4}v\d)$/,
  term: /^(?=.{1,5}$)(?:(?:[A-Z]{1,3}|[A-Za-z][a-z]{0,2})\d{1,3}|[A-Za-z]\d{1,3}[A-Za-z]{1,2}|\d{1,3}(?:[a-z]{0,3}(?<!\d\d)|[A-Z]{1,3}))$/,
  standard: { test: isStandard },
};

const RELEASE = new RegExp(String.raw`^(.+?)(?:[-_@:/]|==)${VERSION}(?:[-+][a-z]{2,8}\d{0,3}){0,2}$`);

const TICKET =
  /^(?:[A-Z][A-Z\d]{1,9}(?:-[A-Z]{2,3})?-\d{1,5}(?:-[A-Z]{1,3})?|[A-Z]{2,6}-20\d\d-\d{1,5}|(?:PR|MR)?[#!]\d{1,5}|(?:INC|CHG|KB)\d{7})$/;

/** The first rule that matches gives a token its type. */
export const ALLOWLIST_RULES = [
  {
    id: "word",
    matcher:
      /^(?:[a-z]{1,16}(?:ation|ung|ing)?|(?=.*é)[a-zé]{1,28}|[A-ZÉ][a-zé]{1,27}|[A-ZÉ]{1,10}s?|[A-Z]{8,13}(?:ION|MENT|ITY|ING)S?)(?:['’][A-Za-zé][a-zé]{0,12})?$/,
  },
  {
    id: "number",
    requiresDigit: true,
    matcher:
      /^[~<>$€£¥₹-]?(?:\d{1,5}(?:[.,]\d{1,2})?|\d\d?,\d{3}|\d{1,3}(?:[.,]?000){1,3})(?:[%+€]|[kmgt]i?b?|ms|[shdx]|px|min|[ap]m|-(?:bit|day|hour|minute|second|digit))?$/i,
  },
  {
    id: "date",
    requiresDigit: true,
    matcher: /^(?:20\d\d([-/.])[01]?\d(?:\1[0-3]?\d)?|[0-3]?\d([-/.])[0-3]?\d\2(?:20\d\d)|[0-2]?\d:[0-5]\d(?:[ap]m)?)$/,
  },
  { id: "version", requiresDigit: true, matcher: new RegExp(`^${VERSION}$`) },
  { id: "ticket", requiresDigit: true, matcher: TICKET },
  {
    id: "error-code",
    requiresDigit: true,
    matcher:
      /^(?:(?:[A-Z]{1,3}|[B-DF-HJ-NP-TV-Z]{4,5}|AADSTS|[A-Z]{2,5}[_:])\d{3,5}[A-Z]?|\d\dP\d\d|0x(?:[8cC]0\w\w)?[\dA-Fa-f]{2,4})$/,
  },
  { id: "commit", requiresDigit: true, matcher: /^(?=.*\d)(?=.*[a-f])(?![a-f]{3,}\d+$)[\da-f]{7}$/ },
  { id: "machine-size", requiresDigit: true, matcher: /^[a-z]\d[a-z]{0,2}\.(?:micro|small|medium|\d{0,2}x?large)$/ },
  { id: "idiom", matcher: /^(?:C\+\+\d{0,2}|[CF]#|(?:ASP)?\.NET|[A-Z]{1,2}&[A-Z]|N\+1|e\.g|i\.e|[Ss]ocket\.io)$/ },
  { id: "flag", matcher: /^(?:-[a-zA-Z]|--[a-z]{2,16}(?:-[a-z]{1,16}){0,3})$/ },
  { id: "standard", requiresDigit: true, matcher: NAME_PARTS.standard },
  { id: "code", matcher: { test: isCode } },
  {
    id: "file",
    matcher: { test: (text: string) => isFile(text.replace(/.*[/\\@]/, "")) && isPath(text.replaceAll("\\", "/")) },
  },
  { id: "name", matcher: { test: isQualifiedName } },
  { id: "path", matcher: { test: (text: string) => /^@|\//.test(text) && isPath(text) } },
  { id: "release", matcher: { test: (text: string) => isPath(RELEASE.exec(text)?.[1] ?? "") } },
] as const satisfies AllowlistRule[];

export type TokenType = (typeof ALLOWLIST_RULES)[number]["id"];

const MAX_TOKEN_LENGTH = 100;
/** No language runs such consonants together, but random letters soon do. */
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}|q[b-df-hjkm-pv-z]|[jvxz][qxjz][b-df-hj-np-tv-xz]/;
/** Keys that could pass for names: those with a vendor's prefix, and those in four or more equal groups. */
const KEY_LIKE = /^(?:[spr]k|xox.|glpat|gh[pos]|pat)[-_].{12}|^(?:\w{4}-){3,9}\w{4}$|^(?:\w{5}-){3,9}\w{5}$/;

/** The id of the allowlist rule that accepts `text`, if any. */
export function getTokenType(text: string): TokenType | undefined {
  if (text.length > MAX_TOKEN_LENGTH || (text.length > 14 && KEY_LIKE.test(text)) || isUnpronounceable(text)) return;
  const latinText = text.replace(/[^\0-~]/g, (character) =>
    isLetter(character) ? (character === character.toLowerCase() ? "é" : "É") : character,
  );
  const hasDigit = /\d/.test(text);
  return ALLOWLIST_RULES.find(
    (rule: AllowlistRule) => (hasDigit || !rule.requiresDigit) && rule.matcher.test(latinText),
  )?.id;
}

/** Capitals are usually acronyms, so only a long run of them is checked. */
function isUnpronounceable(text: string): boolean {
  const lowerCaseText = text.replace(/[A-Z]{8,}/g, (capitals) => capitals.toLowerCase());
  if (!UNPRONOUNCEABLE.test(lowerCaseText)) return false;
  return UNPRONOUNCEABLE.test(lowerCaseText.replace(/sch|[ct]h|ght|https?|html|sql/g, "c"));
}

/** Parts joined by hyphens or underscores: billing-core, max_tokens, gpt-4o-mini, proj-123, 0042_split_accounts. */
function isName(rawText: string): boolean {
  const name = rawText
    .replace(/é/g, "e")
    .replace(/É/g, "E")
    .replace(/^_{1,2}|_{2}$|^V?(?:\d{1,4}|20\d{6}|20\d{12})__?(?=[a-z]+_)/g, "");
  const parts = name.split(/__|[-_](?<!x86_)|(?<=\d)\.(?=\d(?!\d))/);
  const isPart = (part: string): boolean => Object.values(NAME_PARTS).some((pattern) => pattern.test(part));
  // Capitals on every word, or beside a number, are how passwords are written: Mango-Trombone-Kite, Tulip_7.
  const resemblesPassword =
    /^[A-Z][a-z]+[-_](?:\d(?!\.\d)|[A-Z][a-z]+[-_])/.test(name) || !/[a-z]{2}|^.{2,5}$/i.test(name);
  const isTicketOrConstant = /^(?:[a-z]{2,4}-\d{2,4}|[A-Z]+(?:_(?:[A-Z]+\d{0,3}|\d{3})){3,9})$/.test(name);
  const isJoined = parts.filter((part) => /\d\D|\D\d/.test(part)).length <= 2 && parts.every(isPart);
  return (
    isTicketOrConstant || NAME_PARTS.standard.test(name) || (isJoined && (!resemblesPassword || isHeaderName(parts)))
  );
}

/** A name, or names joined as code joins them. Other words around a dot are a host's or a person's name. */
function isQualifiedName(text: string, { isCall = false } = {}): boolean {
  const names = text.split(/::|(?<=[a-z])#|\.(?!\d)/);
  if (names.length === 1) return isName(text);
  const lastName = names.at(-1) ?? "";
  const isHostName =
    text.includes(".") && (HOST_SUFFIXES.has(lastName) || /^(?!id|at|on|of|to|db)[a-z]{2}$/.test(lastName));
  const hasCodeSyntax = /[a-z][A-Z]|_|::|^(?:com|org)\./.test(text) && !/^(?!com|org).*\.[a-z]+\.[a-z]+$/.test(text);
  const isListed = (name: string): boolean =>
    name.length <= 2 || /[a-z][A-Z]|_/.test(name) || isCodeWord(name.toLowerCase());
  return (
    names.every(isName) &&
    (isCall || (!isHostName && (hasCodeSyntax || METHOD_NAMES.has(lastName) || names.every(isListed))))
  );
}

/** "Access-Control-Allow-Origin". */
function isHeaderName(parts: string[]): boolean {
  return parts.length > 2 && parts.every((part) => isCommonWord(part.toLowerCase()));
}

function isCodeWord(word: string): boolean {
  return CODE_WORDS.has(word) || isCommonWord(word);
}

function isFile(text: string): boolean {
  const [, stem = "", extension = ""] = /^(.*)\.(\w+)(?::\d{1,5}){0,2}$/.exec(text) ?? [];
  if (!stem || !FILE_EXTENSIONS.has(extension)) return /^\.[a-z]{2,16}(?:\.[a-z]{2,12})?$/.test(text);
  return stem
    .replace(/^\.|[-_]20\d\d$/g, "")
    .split(".")
    .every(isName);
}

/**
 * A path within a project, a route or a package. Any other absolute path may hold a user's name, unless all its words
 * are common.
 */
function isPath(text: string): boolean {
  const isAbsolute = /^(?:\/(?!home|users)[a-z]+){2,}$/.test(text);
  if (isAbsolute && text.slice(1).split("/").every(isCommonWord)) return true;
  const path = text.replace(/^(?:\.\/|@|\/(?=(?:api|v\d|etc|var\/log)\/|[^/]+$))|\/$/g, "");
  const segments = path.split("/").map((segment) => segment.replace(/^\[(.*)\]$|^\{(.*)\}$|^:/, "$1$2"));
  const last = segments.pop() ?? "";
  const isDirectory = (segment: string): boolean => isName(segment.replace(/^\./, "")) && segment !== "Users";
  const isBranch = TICKET.test(last.replace(/(?<=\d)(?:-[a-z]+)+$/, ""));
  return (
    !/^(?:(?:export|usr|var|mnt|data)\/)?home\//.test(path) &&
    segments.every(isDirectory) &&
    (isName(last) || isFile(last) || isBranch)
  );
}

function isStandard(text: string): boolean {
  const [, name = ""] = /^(x86_|[a-z]+)-?\d{1,5}(?:\.\d{1,2})?(?:[a-z]\d?|id)?$/.exec(text.toLowerCase()) ?? [];
  return NUMBERED_NAMES.has(name);
}

/** A function, a class, a field or a constant, known by how its name starts or ends. */
function isCode(text: string): boolean {
  const prefix = /^[a-z]+(?=[A-Z_])/.exec(text)?.[0] ?? "";
  const suffix = /[a-z]_([a-z]+)(?:_v\d)?$/.exec(text.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase())?.[1] ?? "";
  const isKnown =
    FUNCTION_PREFIXES.has(prefix) || CLASS_SUFFIXES.has(suffix) || /\(\)$|^[A-Z]+(?:_[A-Z\d]+)+$/.test(text);
  return isKnown && isQualifiedName(text.replace(/\(\)$/, ""), { isCall: text.endsWith("()") });
}
