import type { BuiltInTool } from "@/lib/tools/context";

/** Declarations are remembered by tool, so each has one wrapper. */
const wrappers = new WeakMap<BuiltInTool, BuiltInTool>();

/** The same tool, which gives its result once what it did to the workspace is in storage. */
export function savingFiles(tool: BuiltInTool): BuiltInTool {
  const wrapper = wrappers.get(tool) ?? {
    ...tool,
    run: (input, context) => context.user.runtime.storage.saving(() => tool.run(input, context)),
  };
  wrappers.set(tool, wrapper);
  return wrapper;
}
