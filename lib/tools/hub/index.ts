import { hubListPatterns } from "./list-patterns";
import { hubRun } from "./run";

export const hubTools = [hubListPatterns, hubRun];
