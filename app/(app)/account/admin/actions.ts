"use server";

import { headers } from "next/headers";
import { deleteMember, updateMember } from "@/lib/admin/members";
import { memberPatch } from "@/lib/admin/schemas";
import { createInvitation, revokeInvitation } from "@/lib/auth/invitations";
import { newInvitation } from "@/lib/auth/schemas";
import { complimentaryPlan, creditGrant, grantCredits, setComplimentaryPlan } from "@/lib/billing/grants";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

const access = "owner";

export const createInvitationAction = action({ input: newInvitation, access }, async (owner, input) =>
  createInvitation(owner, await headers(), input),
);

export const revokeInvitationAction = action({ input: idParams, access }, (owner, { id }) =>
  revokeInvitation(owner, id),
);

export const updateMemberAction = action(
  { input: memberPatch.extend(idParams.shape), access },
  (owner, { id, ...patch }) => updateMember(owner, id, patch),
);

export const deleteMemberAction = action({ input: idParams, access }, (owner, { id }) =>
  deleteMember(owner, id),
);

export const givePlanAction = action(
  { input: complimentaryPlan.extend(idParams.shape), access },
  (owner, { id, ...gift }) => setComplimentaryPlan(owner, id, gift),
);

export const giveCreditsAction = action(
  { input: creditGrant.extend(idParams.shape), access },
  (owner, { id, ...gift }) => grantCredits(owner, id, gift),
);
