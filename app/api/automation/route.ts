import { z } from "zod";
import { listAutomations } from "@/lib/automation/automations";
import { automationSummary, newAutomation } from "@/lib/automation/schemas";
import { startAutomation } from "@/lib/automation/start-automation";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List your automations, newest first",
    reply: z.object({ automations: z.array(automationSummary) }),
  },
  async (caller) => ({ automations: await listAutomations(caller) }),
);

export const POST = route(
  {
    summary: "Have a spec turned into steps",
    description: "It is planned in the background. Nothing is carried out until you confirm the steps.",
    body: newAutomation,
    example: { spec: "# Weather\nFind today's forecast for Lisbon, and save it as weather.md." },
    reply: z.object({ id: z.string() }),
  },
  (caller, { body }) => startAutomation(caller, body),
);
