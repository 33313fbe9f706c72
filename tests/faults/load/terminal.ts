import { wasTaken } from "./client";
import { commandFor } from "./outside";

/** Its id makes it safe to send again. */
export async function terminalCommand({ client, records }, tag) {
  const json = { id: tag, command: commandFor(tag), cwd: "." };
  const { status, exitCode } = await client.until(async () => {
    const reply = await client.insist("/api/terminal/exec", { json });
    return wasTaken(reply) && reply.json?.status !== "running" && reply.json;
  });
  records.commands.push({ tag, status, exitCode });
}
