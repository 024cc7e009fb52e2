// The names and codes of errors: all that is sent of output or code that comes with the user's own words.
import { getTokenType } from "./allowlist.ts";
import { isCommonWord } from "./common_words.ts";
import { createWordSet, endsWithCredentialName, splitName } from "./keywords.ts";
import { isEnglishFunctionWord } from "./stop_words.ts";

export interface ErrorRule {
  id: string;
  /** Tests an identifier. `precedingText` is what stands before it on its line. */
  matches(name: string, precedingText: string): boolean;
}

/** A closed list, since a name in capitals may start with "E" too. */
export const SYSTEM_ERRORS =
  createWordSet(`EACCES EADDRINUSE EADDRNOTAVAIL EAGAIN EAI_AGAIN EBADENGINE EBADF EBUSY ECANCELED ECONNABORTED
  ECONNREFUSED ECONNRESET EDEADLK EDQUOT EEXIST EFBIG EHOSTDOWN EHOSTUNREACH EINTEGRITY EINTR EINVAL EIO EISDIR ELIFECYCLE ELOOP
  EMFILE EMSGSIZE ENAMETOOLONG ENEEDAUTH ENETDOWN ENETUNREACH ENFILE ENOBUFS ENODEV ENOENT ENOEXEC ENOMEM ENOSPC ENOSYS ENOTCONN
  ENOTDIR ENOTEMPTY ENOTFOUND ENOTSUP EOTP EOVERFLOW EPERM EPIPE EPROTO ERANGE ERESOLVE EROFS ESOCKETTIMEDOUT ESRCH ETARGET
  ETIMEDOUT ETXTBSY EXDEV NXDOMAIN SERVFAIL SIGABRT SIGBUS SIGFPE SIGILL SIGKILL SIGPIPE SIGSEGV SIGTERM CROSSSLOT NOAUTH
  MISCONF WRONGTYPE WRONGPASS OOM`);

/** Parts that make an identifier the name of a failure. */
export const FAILURE_WORDS =
  createWordSet(`err error exception fault fail failed failure timeout denied refused rejected invalid
  expired exceeded exhausted unavailable unreachable unauthorized unauthenticated forbidden unsupported unknown unexpected
  unhandled missing mismatch conflict violation deadlock duplicate overflow crash killed aborted throttled malformed
  insufficient illegal declined no not too bad off`);

const ERROR_LABEL =
  /(?:err(?:or|no)?|fault|exception|reason|sqlstate|(?:^|[\s"'{,_])code|status)["']?[:= ]{1,3}["'([]?$/i;
const STATUS_LABEL =
  /(?:err(?:or|no)?|sqlstate|status|http(?:\/[\d.]+)?|(?:err(?:or)?|exit|status|with)[ _]?code)\W{1,4}$/i;
/** An identifier or a number between delimiters, so never a part of a key or of a path. */
const IDENTIFIER = /(?<![^\s"'`([{<:=,.])(?:[A-Z]{2,5}-\d{4,5}|\w{3,60})(?=[\s"'`)\]}>:,;(]|\.(?!\w)|$)(?!\s?=)/gm;
const MAX_ERROR_NAMES = 5;

export const ERROR_RULES: ErrorRule[] = [
  { id: "system-error", matches: (name) => SYSTEM_ERRORS.has(name) },
  {
    id: "exception-class",
    matches: (name) => /^[A-Z][A-Za-z\d]+(?:Error|Exception|Fault|Warning)$/.test(name) && isAllowed(name),
  },
  {
    id: "failure-name",
    matches: (name) => /^[A-Z]/.test(name) && isPhrase(name) && splitName(name).some((part) => FAILURE_WORDS.has(part)),
  },
  { id: "labelled-name", matches: (name, precedingText) => ERROR_LABEL.test(precedingText) && isPhrase(name) },
  {
    id: "tool-code",
    matches: (name) =>
      /^(?:(?:TS|CS|NG|NU|LNK|MSB|NETSDK|AADSTS|SC|[CEP])\d{4,6}|E\d{3}|(?:ORA|PLS|TNS)-\d{5}|0x[8cC]0[\dA-Fa-f]{6})$/.test(
        name,
      ),
  },
  {
    id: "status-code",
    matches: (name, precedingText) => /^(?:\d{3,5}|\d\dP\d\d)$/.test(name) && STATUS_LABEL.test(precedingText),
  },
  {
    // PostgreSQL's drivers print these under the label "code", which alone may stand before a PIN or a postcode.
    id: "sql-state",
    matches: (name, precedingText) =>
      /^(?:080|22[0P]|235|40[0P]|42[5-8P]|5[357][0-4P])\d\d$/.test(name) && /^\s+"?code"?: ["']$/.test(precedingText),
  },
];

/** The first few distinct error names in `output`. */
export function findErrorNames(output: string, rules = ERROR_RULES): string[] {
  const names = new Set<string>();
  for (const { 0: name, index } of output.matchAll(IDENTIFIER)) {
    if (!/.[A-Z_\d]/.test(name) || names.has(name)) continue;
    const precedingText = output.slice(Math.max(0, index - 30), index).replace(/^.*\n/s, "");
    if (rules.some((rule) => rule.matches(name, precedingText)) && !endsWithCredentialName(precedingText))
      names.add(name);
    if (names.size === MAX_ERROR_NAMES) break;
  }
  return [...names];
}

function isAllowed(name: string): boolean {
  return getTokenType(name.includes("_") ? name.toLowerCase() : name) !== undefined;
}

/** Several common words or acronyms, joined as an identifier. A customer's name or a secret has other parts. */
function isPhrase(name: string): boolean {
  const parts = splitName(name);
  const isListed = (part: string): boolean =>
    /^[a-z]{1,3}$/.test(part) || FAILURE_WORDS.has(part) || isEnglishFunctionWord(part) || isCommonWord(part);
  return parts.length > 1 && parts.every(isListed) && parts.some(isCommonWord) && isAllowed(name);
}
