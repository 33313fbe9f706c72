import type { Command } from "commander";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the database, sandbox, keys, connections and backups, and say how to mend what fails")
    .addHelpText(
      "after",
      "\nIt changes no data and spends nothing. The exit code is 1 if a check fails, else 0.",
    )
    .action(async () => (await import("@/cli/doctor/run-doctor")).runDoctor());
}
