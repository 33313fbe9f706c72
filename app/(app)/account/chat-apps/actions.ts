"use server";

import { headers } from "next/headers";
import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { createLinkCode } from "@/lib/surfaces/accounts/link-code";
import { unlinkAccount } from "@/lib/surfaces/accounts/links";
import { removeBot, setUpBot } from "@/lib/surfaces/bots/save-bot";
import { dismissLetter, retryLetter } from "@/lib/surfaces/outbox/given-up";
import { botRequest, surfaceParams } from "@/lib/surfaces/schemas";

export const setUpBotAction = action(
  { input: botRequest.extend(surfaceParams.shape), access: "owner" },
  async (owner, { surface, ...request }) =>
    setUpBot(owner, surface, request, publicOrigin(owner.runtime.config.env, await headers())),
);

export const removeBotAction = action({ input: surfaceParams, access: "owner" }, (owner, { surface }) =>
  removeBot(owner, surface),
);

export const createLinkCodeAction = action({ input: z.object({}) }, createLinkCode);

export const unlinkAccountAction = action({ input: idParams }, (user, { id }) => unlinkAccount(user, id));

export const retryLetterAction = action({ input: idParams }, (user, { id }) => retryLetter(user, id));

export const dismissLetterAction = action({ input: idParams }, (user, { id }) => dismissLetter(user, id));
