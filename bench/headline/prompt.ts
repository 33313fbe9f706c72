import { countTokens } from "gpt-tokenizer";
import { chatTarget, type Target, takeTurn } from "../client";
import { seenBy } from "../stage";
import { peerCell, type Scene } from "./peer";
import type { Row } from "./table";

const tokens = (count: number) => `${count.toLocaleString("en")} tokens`;

export async function promptRows({ model, server, peer }: Scene): Promise<Row[]> {
  /** In OpenAI's o200k encoding. Nothing, if the agent declares no tools: its call is then like one for a title. */
  async function sizeOf(target: Target): Promise<number | undefined> {
    await fetch(`${model.url}/forget`);
    await takeTurn(target);
    const { messages, tools } = (await seenBy(model)).lastWithTools;
    const instructions = messages?.filter(({ role }) => role === "system" || role === "developer");
    return instructions && countTokens(JSON.stringify([instructions, tools]));
  }

  const value = (await sizeOf(chatTarget(server.url, server.ownerToken))) ?? Number.NaN;
  return [
    {
      measure: 'Instructions and tools for "hi"',
      judged: { value, must: 2500, aim: 1500, show: tokens },
      peer: await peerCell(peer, async ({ target }) => {
        const size = await sizeOf(target);
        return size === undefined ? "no tools" : tokens(size);
      }),
    },
  ];
}
