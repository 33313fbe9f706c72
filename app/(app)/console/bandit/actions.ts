"use server";

import { z } from "zod";
import { resetBandit } from "@/lib/bandit/bandit";
import { action } from "@/lib/http/action";

export const resetBanditAction = action({ input: z.void() }, (caller) => resetBandit(caller));
