import { chatgpt } from "./chatgpt";
import { claude } from "./claude";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import type { TranscriptFormat, WholeFormat } from "./format";
import { looseMessages, messageList } from "./messages";
import { pi } from "./pi";

export const WHOLE_FORMATS: readonly WholeFormat[] = [chatgpt, claude, messageList];

export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [claudeCode, codex, pi, looseMessages];
