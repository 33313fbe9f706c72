import { AppError, messageOf } from "@/engine/errors";
import type { NetworkDoor } from "@/lib/network/network-door";
import { openBubblewrap } from "./bubblewrap/open-bubblewrap";
import { createJustBash } from "./just-bash/create-just-bash";
import type { Sandbox } from "./sandbox";

interface SandboxOptions {
  prefer: "auto" | Sandbox["kind"];
  network: NetworkDoor;
  /** Folders to keep out of sight, beyond the checkout, `A0P_DATA_DIR` and home folders. */
  hide?: string[];
}

/** The strongest sandbox that really works on this machine. The host's own shell is never one of them. */
export async function openSandbox({ prefer, network, hide = [] }: SandboxOptions): Promise<Sandbox> {
  if (prefer === "just-bash") return createJustBash(network);
  try {
    return await openBubblewrap(network, hide);
  } catch (error) {
    if (prefer === "auto") return { ...createJustBash(network), fallbackReason: messageOf(error) };
    throw new AppError(
      "unavailable",
      `A0P_SANDBOX asks for bubblewrap, which does not work here: ${messageOf(error)} Repair that, or set it to auto.`,
    );
  }
}
