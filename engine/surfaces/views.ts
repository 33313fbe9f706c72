import type { IncidentKind } from "./fault";
import type { Letter } from "./letter";
import type { BOT_STATES, BotIdentity, BotMode, Surface } from "./surface";

export const CHAT_APPS_PAGE = "/account/chat-apps";

interface FieldView {
  name: string;
  label: string;
  env: string;
  modes: readonly BotMode[];
  /** It has a value, which is never shown. */
  isSet: boolean;
}

export interface IncidentView {
  kind: IncidentKind;
  text: string;
  count: number;
  at: string;
  detail?: string;
}

export interface BotView {
  surface: Surface;
  state: "off" | (typeof BOT_STATES)[number];
  /** Why it has failed, or is connecting again. */
  problem: string | null;
  identity: BotIdentity | null;
  /** For the owner alone. */
  setup?: {
    /** Null while it is off. What the owner saves takes the place of what the environment sets. */
    source: "saved" | "environment" | null;
    mode: BotMode;
    fields: FieldView[];
    /** What the app is to call in the mode `webhook`. */
    webhookUrl: string;
    heardAt: string | null;
    /** Newest first. */
    incidents: IncidentView[];
  };
}

export interface LinkView {
  id: string;
  surface: Surface;
  /** As the app gives it. */
  name: string;
  usedAt: string;
  createdAt: string;
}

/** Something that the outbox gave up on. */
export interface FailedLetterView {
  id: string;
  surface: Surface;
  kind: Letter["kind"];
  /** The page where it can be read. */
  href: string | null;
  problem: string;
  at: string;
}

export interface SurfacesView {
  bots: BotView[];
  links: LinkView[];
  /** The user's letters that are being sent, or wait for another try. */
  waiting: number;
  failed: FailedLetterView[];
}
