import type { BuiltInTool } from "../context";
import { fetchUrl } from "./fetch-url";
import { webSearch } from "./web-search";

export const webTools: BuiltInTool[] = [webSearch, fetchUrl];
