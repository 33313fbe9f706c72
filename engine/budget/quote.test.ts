import { expect, it } from "vitest";
import { admit } from "./admit";
import { worstCase } from "./ledger";
import { quoteCall } from "./quote";

const model = (fields = {}) => ({
  id: "m",
  unlimitedTokens: 0,
  costOf: ({ input, cacheWrite, output }) => input + cacheWrite + 10 * output,
  ...fields,
});
const said = (...content) => ({ prompt: [{ role: "user", content }], maxOutputTokens: 1000 });

it("prices the input as if all of it were written to the cache", () => {
  const { inputTokens, price } = quoteCall(model(), said({ type: "text", text: "日本語".repeat(1000) }));
  expect(inputTokens).toBeGreaterThan(9000);
  expect(price).toEqual({ least: 2 * inputTokens, most: 2 * inputTokens + 10_000 });
});

it("counts a picture by the model", () => {
  const picture = { type: "file", mediaType: "image/png", data: new Uint8Array(9) };
  const added = (id) =>
    quoteCall(model({ id }), said(picture)).inputTokens - quoteCall(model({ id }), said()).inputTokens;
  expect([added("m"), added("gpt-4o-mini")]).toEqual([16_400, 50_000]);
});

it("keeps the allowance for unlimited reasoning whole when it shortens the answer", () => {
  const quote = quoteCall(model({ unlimitedTokens: 5000 }), said());
  const most = 2 * quote.inputTokens + 50_000 + 2000;
  const allowance = admit([{ scope: "month", most, spent: 0, held: 0 }], quote);
  expect(allowance).toMatchObject({ outputTokens: 200, micros: most });
  expect(worstCase({ ...quote, ...allowance }).usage.output).toBe(5200);
});
