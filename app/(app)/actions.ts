"use server";

import { z } from "zod";
import { engageEmergencyStop, readEmergencyStop, releaseEmergencyStop } from "@/lib/halt/emergency-stop";
import { action } from "@/lib/http/action";

export const readStopAction = action({ input: z.void() }, (caller) => readEmergencyStop(caller));

export const engageStopAction = action({ input: z.void() }, (caller) => engageEmergencyStop(caller));

export const releaseStopAction = action({ input: z.void() }, (caller) => releaseEmergencyStop(caller));
