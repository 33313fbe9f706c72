/** Small projects with faults in them, by file name, for the shaping benchmark to run real tools on. */

const SHOP = `export const slug = (title) => title.trim().toLowerCase().replace(/[^a-z0-9]+/g, "-");
export const cents = (price) => Math.floor(price * 100);
export const initials = (name) => name.split(" ").map((word) => word[0].toUpperCase()).join("");
export const line = (sku, count) => ({ sku, count, gift: false, tags: count > 10 ? ["bulk"] : [] });
export const quantity = (json) => JSON.parse(json).quantity;
export const pages = (items, size) => Math.ceil(items / size);
`;

const cases = <T>(inputs: T[], toCase: (input: T) => [unknown[], unknown]) => inputs.map(toCase);
const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20];
const WORDS = ["red", "blue", "green", "small", "large", "wool", "silk", "summer", "winter", "plain", "old"];

/** For each function, its arguments and what they should give. The last of each but `pages` meets a fault. */
const SUITES: Record<string, [unknown[], unknown][]> = {
  slug: [...cases(WORDS, (word) => [[`${word} Hat`], `${word}-hat`]), [["Sale!"], "sale"]],
  cents: [...cases(COUNTS, (count) => [[count + 0.5], count * 100 + 50]), [[19.99], 1999]],
  initials: [
    ...cases(WORDS, (word) => [[`${word} fox`], `${word[0].toUpperCase()}F`]),
    [["two  spaces"], "TS"],
  ],
  line: cases([...COUNTS.slice(0, 9), 11, 20, 10], (count) => [
    ["hat", count],
    { sku: "hat", count, gift: false, tags: count >= 10 ? ["bulk"] : [] },
  ]),
  quantity: [...cases(COUNTS, (count) => [[`{"quantity":${count}}`], count]), [[""], 0]],
  pages: cases([0, ...COUNTS], (count) => [[count * 10, 10], count]),
};

const RUNNERS = {
  vitest: {
    imports: 'import { describe, expect, it } from "vitest";',
    check: (got: string, wanted: string) => `expect(${got}).toEqual(${wanted});`,
  },
  node: {
    imports: 'import assert from "node:assert";\nimport { describe, it } from "node:test";',
    check: (got: string, wanted: string) => `assert.deepStrictEqual(${got}, ${wanted});`,
  },
};

/** 72 tests in 6 files, of which 5 fail. */
export function testProject(runner: keyof typeof RUNNERS, script: string): Record<string, string> {
  const { imports, check } = RUNNERS[runner];
  const files = Object.entries(SUITES).map(([name, suite]) => {
    const tests = suite.map(([input, wanted]) => {
      const title = JSON.stringify(`${name} handles ${input.join(" and ") || "an empty text"}`);
      const got = `${name}(${JSON.stringify(input).slice(1, -1)})`;
      return `  it(${title}, () => {\n    ${check(got, JSON.stringify(wanted))}\n  });`;
    });
    const head = `${imports}\nimport { ${name} } from "../src/shop.js";`;
    return [`test/${name}.test.js`, `${head}\n\ndescribe("${name}", () => {\n${tests.join("\n\n")}\n});\n`];
  });
  const manifest = { name: "shop", version: "1.0.0", type: "module", scripts: { test: script } };
  return { "package.json": JSON.stringify(manifest), "src/shop.js": SHOP, ...Object.fromEntries(files) };
}

/** A reporter for node:test that prints its failures as JSON. */
export const NODE_REPORTER = `export default async function* (events) {
  const failures = [];
  for await (const { type, data } of events) {
    if (type === "test:fail" && data.details.type !== "suite")
      failures.push([data.name, data.details.error.cause.message.split("\\n")[0]]);
  }
  yield JSON.stringify(failures);
}
`;

export const TYPESCRIPT_PROJECT = {
  "tsconfig.json": JSON.stringify({ compilerOptions: { strict: true, noEmit: true, types: [] } }),
  "src/order.ts": `export interface Order {
  id: string;
  cents: number;
  shippedAt?: Date;
}

export function total(orders: Order[], taxRate: number): number {
  return orders.reduce((sum, order) => sum + order.price, 0) * (1 + taxRate);
}

export function daysInTransit(order: Order): number {
  return (Date.now() - order.shippedAt.getTime()) / 86_400_000;
}
`,
  "src/report.ts": `import { daysInTransit, type Order, total } from "./order";
import { formatMoney } from "./money";

const sample: Order[] = [{ id: 1, cents: 1999 }, { id: "b" }];

export function report(orders: Order[] = sample): string {
  const slowest = Math.max(...orders.map((order) => daysInTransit(order.id)));
  return \`\${formatMoney(total(orders))} over \${slowest} days\`;
}

export const count = (orders): string => orders.length + offset;
`,
};

export const C_PROJECT = {
  "order.h":
    "struct order {\n  int id;\n  long cents;\n};\n\nlong total(const struct order *orders, int count);\n",
  "order.c": `#include "order.h"

long total(const struct order *orders, int count) {
  long sum = 0;
  int skipped;
  for (int i = 0; i < count; i++) sum += orders[i].price;
  return sum * tax_rate;
}

void discount(const struct order *order, int percent) {
  order->cents -= order->cents * percent / 100;
}
`,
  "report.c": `#include <stdio.h>
#include "order.h"

int main(void) {
  struct order orders[] = {{1, 1999}, {2, 500}};
  printf("%d orders come to %s\\n", 2, total(orders, 2));
  long first = total(orders);
  if (strlen("report") > 3) printf("%ld\\n", orders[0]->cents);
  return first == 0
}
`,
};
