#!/usr/bin/env node
const { describeStartError, loadModule } = require("../hooks/launch.cjs");

const args = process.argv.slice(2);

// The demo leaves nothing outside its temporary home, not even a compiler's cache.
loadModule(`${__dirname}/cli.ts`, { cache: args[0] !== "demo" }).then(
  ({ exports, launch }) => exports.runCli(args, launch),
  (error) => {
    console.error(describeStartError(error));
    process.exitCode = args[0] === "doctor" ? 1 : 2;
  },
);
