import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { extractPaths } from "./path_mentions.ts";

test("extractPaths() returns no path on another host, since looking one up could contact it", () => {
  const [cwd, home] = [resolve("/home/dev/shop"), resolve("/home/dev")];
  for (const text of ["//nas/share/a", "\\\\nas\\share", "file:////nas/share", "https://nas/share"]) {
    const paths = [...extractPaths(text, { cwd, home, isCommand: true })];
    assert.deepEqual(
      paths.filter((path) => path.includes("nas")),
      [],
      text,
    );
  }
});
