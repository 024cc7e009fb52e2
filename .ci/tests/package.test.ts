import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { copyPlugin } from "../../fixtures/support/copy_plugin.ts";
import { getNpmConfig } from "../../fixtures/support/npm_config.ts";
import { createSandbox } from "../../fixtures/support/sandbox.ts";
import { runProcess } from "../../plugin/demo/run_process.ts";
import { commitAll } from "../hosts/git_server.ts";

const SOURCES = {
  async tarball(checkout, run) {
    const [{ filename, size, files }] = JSON.parse(await run("npm", "pack", "--json", checkout));
    assert.ok(size < 350_000, `${size} bytes`);
    assert.deepEqual(
      files.filter(({ path }) => /\.test\.|payloads|corpus|^\.ci/.test(path)),
      [],
    );
    return `./${filename}`;
  },
  "git URL"(checkout) {
    commitAll(checkout);
    return `git+${pathToFileURL(checkout)}`;
  },
};

for (const [kind, prepare] of Object.entries(SOURCES)) {
  test(`installed from a ${kind} outside the checkout, the package runs the demo, the lint and doctor`, async (t) => {
    const sandbox = await createSandbox(t);
    sandbox.writeFile(".npmrc", getNpmConfig());
    sandbox.writeFile("shop/package.json", {});
    const env = { ...sandbox.env, PATH: `${sandbox.env.PATH}:/usr/bin:/bin` };
    const run = async (command, ...args) => {
      const { status, stdout, stderr } = await runProcess(command, args, { env, cwd: sandbox.project });
      assert.equal(status, 0, stdout + stderr);
      return stdout;
    };
    await run("npm", "install", await prepare(copyPlugin(join(sandbox.home, "checkout"), { packages: false }), run));

    const bin = join(sandbox.project, "node_modules/.bin/patricia-plugin");
    assert.match(await run(bin, "demo"), /Sample Shop.*Payments team.*connect to Stripe.*still local only/s);
    assert.match(await run(bin, "lint"), /^No findings/);
    assert.match(await run(bin, "doctor"), /with tsx/);
  });
}
