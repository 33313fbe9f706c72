import { report } from "@/cli/bootstrap/progress";
import { withRuntime } from "@/cli/with-runtime";
import { listCustomerIds } from "@/db/stores/billing-customers";
import { messageOf } from "@/engine/errors";
import { requireBilling } from "@/lib/billing/stripe";
import { syncCustomer } from "@/lib/billing/sync-customer";

export function reconcileBilling(): Promise<void> {
  return withRuntime(async (runtime) => {
    requireBilling(runtime);
    const ids = await listCustomerIds(runtime.database.db);
    let failed = 0;
    for (const id of ids) {
      await syncCustomer(runtime, id).catch((error) => {
        failed++;
        report(`${id}: ${messageOf(error)}`);
      });
    }
    console.log(`Customers reconciled: ${ids.length - failed} of ${ids.length}.`);
    if (failed > 0) process.exitCode = 1;
  });
}
