import type { Edit, Severity } from "../diagnostic.ts";
import type { Context } from "../resolve/context.ts";
import type { TextFile } from "../source.ts";

export interface Violation {
  source: TextFile;
  offset: number;
  message: string;
  /** Defaults to "error". */
  severity?: Severity;
  edit?: Edit;
}

export interface Rule {
  /** Printed in the JSON and GitHub formats. */
  id: string;
  /** What it reports, as docs/lint-rules.md lists it. */
  description: string;
  check(context: Context): Iterable<Violation>;
}
