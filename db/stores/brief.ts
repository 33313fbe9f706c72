import type { Brief } from "@/engine/context/brief";
import type { Scope } from "../scope";
import { findOwnConversation } from "./conversations";

/** The part of a brief that belongs to one conversation. */
export async function readConversationBrief(scope: Scope, id: string): Promise<Omit<Brief, "instructions">> {
  const conversation = await findOwnConversation(scope, id);
  return { clientInstructions: conversation?.clientInstructions ?? "", pins: [] };
}
