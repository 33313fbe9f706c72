import { deleteAutomation, readAutomation } from "@/lib/automation/automations";
import { automationView } from "@/lib/automation/schemas";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Read an automation's steps, progress and result", params: idParams, reply: automationView },
  (caller, { params }) => readAutomation(caller, params.id),
);

export const DELETE = route(
  {
    summary: "Stop and delete an automation. Its conversation and files stay",
    params: idParams,
    reply: done,
  },
  (caller, { params }) => deleteAutomation(caller, params.id),
);
