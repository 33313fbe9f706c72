"use client";

import { saveBackupPlanAction } from "@/app/(app)/account/backups/actions";
import { ActionForm } from "@/components/auth/action-form";
import type { Fields } from "@/components/auth/use-action-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { toast } from "@/components/ui/toast";
import { BACKUP_LIMITS, type BackupsView, paceInWords } from "@/engine/backups/plan";

const PACES = [1, 6, 24, 168];

export function PlanForm({
  plan,
  defaultFolder,
  onSaved,
}: BackupsView & { onSaved(view: BackupsView): void }) {
  const { everyHours = 24, keep = 7, folder } = plan ?? {};

  async function send(typed: Fields) {
    // A slip in a passphrase that nobody sees would show only on the day of a restore.
    if (typed.passphrase?.trim() !== typed.again?.trim())
      return { ok: false, error: { code: "invalid", message: "The two passphrases differ." } } as const;
    const result = await saveBackupPlanAction({
      everyHours: Number(typed.everyHours),
      keep: Number(typed.keep),
      folder: typed.folder,
      passphrase: typed.passphrase || undefined,
    });
    if (result.ok) onSaved(result.data);
    return result;
  }

  const secret = { type: "password", autoComplete: "new-password", required: !plan } as const;
  return (
    <ActionForm
      verb={plan ? "Save" : "Turn on"}
      send={send}
      onDone={() => toast("Saved. A backup begins now.")}
    >
      {(typed) => (
        <>
          <div className="grid grid-cols-2 gap-4">
            <Field label="How often">
              {/* React keeps a select's first default, so a new one needs a new select. */}
              <Select
                key={typed.everyHours ?? everyHours}
                name="everyHours"
                defaultValue={typed.everyHours ?? everyHours}
              >
                {[...new Set([...PACES, everyHours])].map((hours) => (
                  <option key={hours} value={hours}>
                    {paceInWords(hours)}
                  </option>
                ))}
              </Select>
            </Field>
            <Field label="How many to keep">
              <Input
                name="keep"
                type="number"
                required
                min={1}
                max={BACKUP_LIMITS.mostKept}
                defaultValue={typed.keep ?? keep}
              />
            </Field>
          </div>
          <Field
            label="Folder on the server"
            help={
              <span className="wrap-anywhere">Best on another disk. Left empty, it is {defaultFolder}.</span>
            }
          >
            <Input
              name="folder"
              autoCapitalize="none"
              spellCheck={false}
              defaultValue={typed.folder ?? folder ?? ""}
            />
          </Field>
          <Field
            label={plan ? "New passphrase" : "Passphrase"}
            help={
              plan
                ? "Leave it empty to keep the present one. Earlier backups keep theirs."
                : `At least ${BACKUP_LIMITS.shortestPassphrase} characters. Keep it away from this server: without it, nobody can open a backup.`
            }
          >
            <Input
              name="passphrase"
              {...secret}
              minLength={BACKUP_LIMITS.shortestPassphrase}
              defaultValue={typed.passphrase}
            />
          </Field>
          <Field label="Once more">
            <Input name="again" {...secret} defaultValue={typed.again} />
          </Field>
        </>
      )}
    </ActionForm>
  );
}
