// Runs before each npm script that needs development packages, so that a fresh clone is told what to install.
import { existsSync } from "node:fs";

const INSTALL_COMMANDS = {
  "../node_modules/typescript": "npm ci",
  "node_modules/@biomejs/biome": "npm ci --prefix .ci",
};

const commands = Object.entries(INSTALL_COMMANDS).flatMap(([path, command]) =>
  existsSync(new URL(path, import.meta.url)) ? [] : command,
);
if (commands.length > 0) {
  console.error(`Development packages are not installed. Run: ${commands.join(" && ")}`);
  process.exitCode = 1;
}
