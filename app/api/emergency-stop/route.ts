import { engageEmergencyStop, readEmergencyStop, releaseEmergencyStop } from "@/lib/halt/emergency-stop";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "Whether the emergency stop is on" }, readEmergencyStop);
export const POST = route({ summary: "Halt running turns, and refuse new ones" }, engageEmergencyStop);
export const DELETE = route({ summary: "Resume after an emergency stop" }, releaseEmergencyStop);
