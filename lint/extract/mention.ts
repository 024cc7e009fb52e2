import type { Excerpt } from "../source.ts";
import type { Value } from "./parse_value.ts";

/** How the text presents a name: "the x tool"; `x({ key: … })`; "call x"; "use x" or `x(…)`; "never use x". */
export type Usage = "named" | "called" | "invoked" | "used" | "negated";

/** One occurrence of a name in a file. */
export interface Mention {
  name: string;
  offset: number;
  /**
   * `tool`: only a tool is valid at this position. `identifier`: it is marked up as one. `code`: code calls it, and
   * may be calling its own function. `text`: it has the form of a name, with no markup.
   */
  syntax: "tool" | "identifier" | "code" | "text";
  usage?: Usage;
  /** It is inside a Markdown code span. */
  isInSpan?: boolean;
  /** The arguments, if it is called. */
  call?: Value;
  /** The value, if it is written as `name: value`. */
  value?: Value;
  /** The server's part of a qualified name. The offset is that of "mcp__". */
  prefix?: Excerpt;
  /** It matches every tool whose name starts with `name`, as in `mcp__notes__list_*`. */
  isWildcard?: boolean;
  /** A script may use it for a prefix match, so the start of a tool's name is valid too. */
  mayBePartial?: boolean;
  /** The key, such as "matcher" or "deny", under which the host compares it with its own tool names. */
  hostField?: string;
}
