import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/engine/errors";
import { completionsTarget, type Target, takeTurn } from "../client";
import { type Stage, seenBy } from "../stage";

const PATIENCE_MS = 120_000;

export interface PeerOptions {
  peer: string;
  peerKey?: string;
  peerModel?: string;
  peerPid?: number;
  peerTool?: [name: string, input: string];
}

export interface Peer {
  target: Target;
  pid?: number;
  tool?: PeerOptions["peerTool"];
}

/** What a part of the benchmark is given. */
export type Scene = Stage & { peer?: Peer };

async function firstModel(baseUrl: string, key?: string): Promise<string> {
  const response = await fetch(`${baseUrl}/models`, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
  });
  const listed = (await response.json().catch(() => ({}))) as { data?: { id?: string }[] };
  const id = listed.data?.[0]?.id;
  if (!id)
    throw new Error(
      `${baseUrl}/models answered ${response.status}, with no model. Try --peer-key or --peer-model.`,
    );
  return id;
}

/** Waits for the peer to answer, since it may be started only once the model is there. */
export async function reachPeer(options: PeerOptions, model: Stage["model"]): Promise<Peer> {
  const { peerKey, peerModel, peerPid, peerTool } = options;
  const url = new URL(options.peer);
  const baseUrl = url.origin + (url.pathname.replace(/\/(chat\/completions\/?)?$/, "") || "/v1");
  console.error(`Give the peer the model "instant" at ${model.url}/v1. Waiting for it at ${baseUrl}`);

  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(1000)) {
    const isUp = await fetch(`${baseUrl}/models`).then(Boolean, (error: unknown) => {
      if (Date.now() > deadline) throw new Error(`The peer did not answer: ${messageOf(error)}`);
    });
    if (isUp) break;
  }
  const target = completionsTarget(baseUrl, peerModel ?? (await firstModel(baseUrl, peerKey)), peerKey);
  const before = await seenBy(model);
  await takeTurn(target);
  // Thousands of turns follow, which on a real model would cost money and measure that model.
  if ((await seenBy(model)).requests === before.requests)
    throw new Error(`The peer answered without calling ${model.url}/v1, so its time cannot be compared.`);
  return { target, pid: peerPid, tool: peerTool };
}

/** One cell of the peer's column. A peer that fails a measure does not end the run. */
export async function peerCell(
  peer: Peer | undefined,
  measure: (peer: Peer) => Promise<string | undefined>,
): Promise<string | undefined> {
  return (
    peer &&
    measure(peer).catch((error: unknown) => {
      console.error(messageOf(error));
      return "failed";
    })
  );
}
