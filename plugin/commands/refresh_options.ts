/** Parses the values of --header into a map with lower-case names. */
export function parseHeaders(lines: string[]): Record<string, string> {
  const entries = lines.map((line) => {
    const [, name, value] = /^([\w-]+):\s*([ -~]*)$/.exec(line.trim()) ?? [];
    // The error does not quote the line, since it probably holds a credential.
    if (!name) throw new Error('--header takes "Name: value", on one line.');
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(entries);
}

export function validateUrl(url: string): string {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) throw new Error("--url takes an http or https URL.");
  return url;
}

export function parseTimeout(seconds: string): number {
  if (!/^[1-9]\d{0,4}$/.test(seconds)) throw new Error(`"${seconds}" is not a number of seconds.`);
  return Number(seconds) * 1000;
}

/** Returns how to pass a credential if `error` is an HTTP 401 or 403, and "" otherwise. */
export function getCredentialAdvice(error: unknown, serverLabel?: string): string {
  const { status } = error as { status?: number };
  const header = `${serverLabel ? `${serverLabel}=` : ""}Authorization: Bearer <token>`;
  return status === 401 || status === 403 ? `; pass a valid credential with --header "${header}"` : "";
}
