import type { OutgoingRequest } from "@/lib/network/follow-redirects";

export interface CurlRequest extends Omit<OutgoingRequest, "signal"> {
  url: string;
  followRedirects: boolean;
}

export interface CurlResponse {
  url: string;
  status: number;
  statusText: string;
  headers: Record<string, string>;
  body: Uint8Array;
}

export interface Job {
  workspace: string;
  command: string;
  memoryBytes: number;
  outputBytes: number;
}

export type CurlAnswer = { id: number; response: CurlResponse } | { id: number; error: string };

export type ShellMessage =
  { type: "curl"; id: number; request: CurlRequest } | { type: "done"; output: string; exitCode: number };
