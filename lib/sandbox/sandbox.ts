export interface CommandRequest {
  /** The user's workspace on the host: the only folder that the command can see or change. */
  workspace: string;
  command: string;
  /** Approved `host` or `host:port` names, reached through a proxy behind the network door. */
  hosts: string[];
  timeoutMs: number;
  /** Aborting ends the command and everything that it started. */
  signal: AbortSignal;
  /** Hears all of the output, as it comes. */
  onOutput?(text: string): void;
}

export interface CommandResult {
  /** Standard output and error, interleaved as they came. */
  output: string;
  /** Null when the command was ended from outside. */
  exitCode: number | null;
  endedBy?: "timeout" | "abort" | "output-limit" | "quota";
}

export interface Sandbox {
  kind: "bubblewrap" | "just-bash" | "none";
  /** Why bubblewrap was tried and not used. For the owner: it may name host paths. */
  fallbackReason?: string;
  /** Says that a command without hosts is about to be run in this workspace, so that setting up can begin. */
  expect?(workspace: string): void;
  run(request: CommandRequest): Promise<CommandResult>;
}
