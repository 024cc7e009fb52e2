import type { Location } from "./source.ts";

/** An error fails the lint. A warning is printed and does not. */
export type Severity = "error" | "warning";

/** A replacement that `--fix` may apply. It is skipped unless `original` is at `offset`. */
export interface Edit {
  offset: number;
  original: string;
  replacement: string;
}

export interface Diagnostic extends Location {
  /** The id of the rule that reported it. */
  rule: string;
  severity: Severity;
  message: string;
  edit?: Edit;
}
