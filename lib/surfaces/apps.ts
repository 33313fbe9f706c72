import type { Surface } from "@/engine/surfaces/surface";
import type { ChatApp } from "./bot";
import { discord } from "./discord";
import { slack } from "./slack";
import { telegram } from "./telegram";

export const CHAT_APPS: Record<Surface, ChatApp> = { telegram, slack, discord };
