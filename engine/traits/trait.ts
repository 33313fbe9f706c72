export const TRAIT_LIMITS = { chars: 200, quoteChars: 500, approved: 12, pending: 10, perUser: 100 } as const;

export const PROPOSE_TRAIT = "propose_trait";

export const TRAIT_STATUSES = ["pending", "approved", "withdrawn"] as const;
export type TraitStatus = (typeof TRAIT_STATUSES)[number];

/** The user's own words, as they wrote them, and where. */
export interface Evidence {
  messageId: string;
  quote: string;
}

export interface TraitView {
  id: string;
  text: string;
  status: TraitStatus;
  by: "user" | "agent";
  conversationId: string | null;
  evidence: Evidence | null;
  untrusted: boolean;
  createdAt: string;
}

/** Two traits are the same if only case, spaces and marks tell them apart. */
export const traitKey = (text: string) => text.toLowerCase().replace(/[\s\p{P}]+/gu, "");
