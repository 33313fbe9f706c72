import { z } from "zod";
import { engageEmergencyStop, readEmergencyStop, releaseEmergencyStop } from "@/lib/halt/emergency-stop";
import { route } from "@/lib/http/route";

const reply = z.object({
  stopped: z.boolean(),
  canResume: z.boolean().describe("False for a member while the owner's stop holds"),
});

export const GET = route({ summary: "Whether the emergency stop is on", reply }, readEmergencyStop);
export const POST = route({ summary: "Halt running turns, and refuse new ones", reply }, engageEmergencyStop);
export const DELETE = route({ summary: "Resume after an emergency stop", reply }, releaseEmergencyStop);
