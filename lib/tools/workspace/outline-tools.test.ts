import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { searchTools } from "@/engine/tools/search-tools";
import { openOutliner } from "@/lib/outline/open-outliner";
import { toolCaller } from "@/tests/support/call-tool";
import { scratchWorkspace } from "@/tests/support/scratch-workspace";
import { TOOLS } from "../registry";

async function toolsIn(files, context = {}) {
  const { workspace } = await scratchWorkspace(files);
  const call = toolCaller(TOOLS, { workspace: async () => workspace, ...context });
  return async (name, input) => (await call(name, input)).text;
}

/** Each file, then its outline. */
const SOURCES = {
  "cart.ts": [
    `import { x } from "x";
// function commented() {}
export class Cart<T> {
  #items: T[] = [];
  add(item: T) {
    const local = "class Fake {";
  }
}
export const total = (cart: Cart<number>) =>
  <number>cart.size;
export interface Priced {
  price(): number;
}
export const tool = define({
  name: "x",
  async run() {},
});`,
    `3-8 export class Cart<T>
  4 #items: T[] = []
  5-7 add(item: T)
9-10 export const total = (cart: Cart<number>) =>
11-13 export interface Priced
  12 price(): number
14-17 export const tool = define(
  16 async run() {},`,
  ],
  "view.jsx": [
    "export default function () {\n  return <p>it's {1}</p>;\n}\nexports.add = function () {\n};",
    "1-3 export default function ()\n4-5 exports.add = function ()",
  ],
  "cart.py": [
    `LIMIT = 3

class Cart:
    """def fake():"""
    @property
    def add(self):
        local = 1


async def total():
    pass
`,
    "1 LIMIT = 3\n3-7 class Cart:\n  5-7 def add(self):\n10-11 async def total():",
  ],
  "cart.go": [
    "package shop\n\ntype Cart struct {\n\tn int\n}\n\nfunc (c *Cart) add() {\n\tvar local int\n}\nconst (\n\tA = 1\n\tB = 2\n)",
    "3-5 type Cart struct\n7-9 func (c *Cart) add()\n11 A = 1\n12 B = 2",
  ],
  "cart.rs": [
    "#[derive(Debug)]\npub struct Cart<T>(T);\n\nimpl<T> Shop for Cart<T> {\n    fn add(&self) {\n        let local = 1;\n    }\n}",
    "1-2 pub struct Cart<T>(T)\n4-8 impl<T> Shop for Cart<T>\n  5-7 fn add(&self)",
  ],
  "Cart.java": [
    "public class Cart {\n  int size;\n  @Override\n  public void add() {\n    int local;\n  }\n  record Item(int n) {}\n}",
    "1-8 public class Cart\n  2 int size\n  3-6 public void add()\n  7 record Item(int n) {}",
  ],
  "cart.cpp": [
    `#include <vector>
#define LIMIT 3
typedef struct {
  int n;
} Item;
template <class T>
class Cart {
  Item *add(T item);
};
Item *Cart::add(int item) {
  int local = 1;
}
static Item first;`,
    `2 #define LIMIT 3
3-5 } Item
6-9 class Cart
  8 Item *add(T item)
10-12 Item *Cart::add(int item)
13 static Item first`,
  ],
  "guide.md": [
    "---\ntitle: x\n---\n# Guide\n\n## Install\n```sh\n# not a heading\n```\n\nUse\n---\ntext\n# Other\n",
    "4-13 # Guide\n  6-9 ## Install\n  11-13 Use\n14 # Other",
  ],
};
const FILES = Object.fromEntries(Object.entries(SOURCES).map(([path, [source]]) => [path, source]));

describe("file_outline", () => {
  it.each(Object.keys(SOURCES))("gives the declarations of %s with their lines", async (path) => {
    const outline = await (await toolsIn(FILES))("file_outline", { path });
    expect(outline.replace(/^.*\n/, "")).toBe(SOURCES[path][1]);
  });

  const source = "# é\n\nclass Café:\n    def größe(self):\n        return '😀'\n\nX = 1\n";
  const crlf = `\ufeff${source.replaceAll("\n", "\r\n")}`;
  it.each([
    ["CRLF and a BOM", Buffer.from(crlf)],
    ["CR", Buffer.from(source.replaceAll("\n", "\r"))],
    ["UTF-16LE", Buffer.from(crlf, "utf16le")],
    ["UTF-16BE", Buffer.from(crlf, "utf16le").swap16()],
    ["UTF-16 without a BOM", Buffer.from(source, "utf16le")],
  ])("gives ranges that read_file fetches, with %s", async (_name, bytes) => {
    const call = await toolsIn({ "a.py": bytes });
    expect(await call("file_outline", { path: "a.py" })).toBe(
      "[7 lines]\n3-5 class Café:\n  4-5 def größe(self):\n7 X = 1",
    );
    expect(await call("read_file", { path: "a.py", offset: 4, limit: 2 })).toBe(
      "    def größe(self):\n        return '😀'\n[The file goes on at offset 6.]",
    );
    expect(await call("read_file", { path: "a.py", limit: 1 })).toMatch(/^# é\n\[/);
  });

  it("says why there is none", async () => {
    const slow = `${"f(".repeat(400_000)}`;
    const files = { "a.txt": "x", "big.ts": "x".repeat(3e6), "empty.ts": "", "slow.cpp": slow };
    const call = await toolsIn(files);
    await expect(call("file_outline", { path: "a.txt" })).rejects.toThrow("Outlines are for");
    await expect(call("file_outline", { path: "big.ts" })).rejects.toThrow("over 2 MB");
    await expect(call("file_outline", { path: "../mine-outside/a.ts" })).rejects.toThrow("outside");
    expect(await call("file_outline", { path: "empty.ts" })).toContain("No declarations");
    const hurried = await toolsIn(files, { commandTimeoutMs: 20 });
    await expect(hurried("file_outline", { path: "slow.cpp" })).rejects.toThrow("too long");
  });

  it("keeps every range inside a file, however it is broken", async () => {
    const outliner = openOutliner();
    const pieces = Object.values(FILES).flatMap((text) => text.split("\n"));
    const language = fc.constantFrom("typescript", "tsx", "python", "go", "rust", "java", "cpp", "markdown");
    await fc
      .assert(
        fc.asyncProperty(language, fc.array(fc.constantFrom(...pieces)), async (language, lines) => {
          for (const { first, last } of await outliner.ask({ language, lines }, AbortSignal.timeout(20_000)))
            expect(1 <= first && first <= last && last <= lines.length).toBe(true);
        }),
        { seed: 1, numRuns: 200 },
      )
      .finally(outliner.end);
  });
});

describe("find_symbol", () => {
  it("finds a method in every language, and not where it is only used", async () => {
    const call = await toolsIn({
      ...FILES,
      "use.ts": "cart.add(1);",
      "node_modules/a.ts": "function add() {}",
    });
    const places = async (name) => (await call("find_symbol", { name })).match(/^\S+:[\d-]+/gm);
    const methods = [
      "Cart.java:3-6",
      "cart.cpp:8",
      "cart.cpp:10-12",
      "cart.go:7-9",
      "cart.py:5-7",
      "cart.rs:5-7",
      "cart.ts:5-7",
    ];
    expect(await places("Cart.add")).toEqual(methods);
    expect(await places("add")).toEqual([...methods, "view.jsx:4-5"]);
    expect(await places("Item")).toEqual(["Cart.java:7", "cart.cpp:3-5"]);
    expect(await call("find_symbol", { name: "local" })).toMatch(/^No definition/);
  });

  it("gives the body, and says what it could not search", async () => {
    const call = await toolsIn({ ...FILES, "big.py": "x".repeat(3e6) });
    expect(await call("find_symbol", { name: "total", path: "cart.py", body: true })).toBe(
      "cart.py:10-11\nasync def total():\n    pass",
    );
    expect(await call("find_symbol", { name: "total" })).toMatch(/^\[Some files.*\ncart.py:10-11/);
  });
});

it.each([
  ["list the functions of a file", "file_outline"],
  ["outline", "file_outline"],
  ["where is this class defined", "find_symbol"],
  ["symbol search", "find_symbol"],
  ["search inside files", "search_files"],
])("find_tools answers %j with %s", (query, name) => {
  const found = searchTools(
    TOOLS.filter(({ core }) => !core),
    query,
  );
  expect(found.slice(0, 2).map((tool) => tool.name)).toContain(name);
});
