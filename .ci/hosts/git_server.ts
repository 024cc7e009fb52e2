import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** Makes a directory a git repository with one commit. */
export function commitAll(directory: string): void {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [
    ["init", "-b", "main"],
    ["add", "-A"],
    ["commit", "-m", "Test"],
  ]) {
    execFileSync("git", [...identity, ...args], { cwd: directory, env: { PATH: process.env.PATH }, stdio: "ignore" });
  }
}

/** Serves a repository on loopback over git's smart HTTP protocol, which hosts need for a shallow clone. */
export async function serveGit(directory: string): Promise<{ url: string; close(): void }> {
  const server = createServer((request, response) => {
    const isAdvertisement = request.method === "GET";
    response.writeHead(200, {
      "content-type": `application/x-git-upload-pack-${isAdvertisement ? "advertisement" : "result"}`,
    });
    if (isAdvertisement) response.write("001e# service=git-upload-pack\n0000");
    const git = spawn("git", [
      "upload-pack",
      "--stateless-rpc",
      ...(isAdvertisement ? ["--advertise-refs"] : []),
      directory,
    ]);
    request.pipe(git.stdin);
    git.stdout.pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/patricia.git`,
    close: () => server.close(),
  };
}
