import { correctFact, forgetFact, remember } from "./fact-tools";
import { searchMemoryTool } from "./search-memory";

export const memoryTools = [remember, searchMemoryTool, correctFact, forgetFact];
