import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { test } from "node:test";
import { expandPath, getDirectories, isWithin } from "./paths.ts";

test("getDirectories() goes by USERPROFILE on Windows and HOME elsewhere", () => {
  const env = { HOME: "/c/Users/dev", USERPROFILE: "C:\\Users\\dev" };
  assert.equal(getDirectories(env, win32).config, "C:\\Users\\dev\\.claude");
  assert.equal(getDirectories(env, posix).config, "/c/Users/dev/.claude");
  assert.equal(getDirectories({ ...env, CLAUDE_CONFIG_DIR: "~/work" }, win32).config, "C:\\Users\\dev\\work");
});

test("expandPath() takes either slash, and no relative path", () => {
  const expand = (written) => expandPath(written, "C:\\Users\\dev", win32);
  assert.equal(expand("~\\a/b"), "C:\\Users\\dev\\a\\b");
  assert.deepEqual(["/c/clients", "/cygdrive/c/clients"].map(expand), ["c:\\clients", "c:\\clients"]);
  assert.equal(expand("D:/clients/"), "D:\\clients");
  assert.equal(expand("\\\\nas\\share\\a"), "\\\\nas\\share\\a");
  assert.deepEqual(["clients", "D:clients", "~other"].map(expand), [undefined, undefined, undefined]);
});

test("isWithin() ignores case and Unicode form, and tells drives and look-alike siblings apart", () => {
  assert.ok(isWithin("C:\\Clients", "c:/clients/acme", win32));
  assert.ok(isWithin("C:\\", "C:\\Users", win32));
  assert.ok(!isWithin("C:\\Clients", "D:\\Clients\\acme", win32));
  assert.ok(!isWithin("C:\\Clients", "C:\\Clients2", win32));
  assert.ok(isWithin("/a/b", "/a/B", posix));
  assert.ok(isWithin("/a", "/a/..b", posix));
  assert.ok(isWithin("/caf\u00e9", "/cafe\u0301/a", posix));
});
