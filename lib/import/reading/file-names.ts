/** OpenClaw renames a session at each reset, daily by default, so most of its history ends in `.jsonl.reset.TIME`. */
export const JSON_LINES_NAME = /\.(?:ndjson|jsonl(?:\.reset\.[\dTZ.:-]+)?)$/i;

export const isJsonName = (name: string) => /\.json$/i.test(name) || JSON_LINES_NAME.test(name);

/** Where Claude Code keeps long output of its tools, beside a session. None of it is the user's words. */
export const isToolOutput = (path: string) => /(?:^|[/\\])tool-results[/\\]/.test(path);
