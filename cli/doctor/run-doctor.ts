import { safeText } from "@/cli/chat/safe-text";
import { counted } from "@/engine/text/counted";
import { createRedactor } from "@/engine/text/redact";
import { environmentSecrets } from "@/lib/secrets/environment-secrets";
import { version } from "@/package.json";
import { examine } from "./examine";

export async function runDoctor(): Promise<void> {
  console.log(`a0p ${version} on Node.js ${process.versions.node}\n`);
  const findings = await examine(process.env);
  const redact = createRedactor(environmentSecrets(process.env));
  const width = Math.min(16, Math.max(...findings.map(({ topic }) => topic.length)));
  const indent = `\n${" ".repeat(width + 8)}`;
  for (const { level, topic, text, mend } of findings) {
    const lines = [text.trim(), ...(mend ? [`→ ${mend}`] : [])].join("\n").replaceAll("\n", indent);
    console.log(
      safeText(redact(`${(level === "fail" ? "FAIL" : level).padEnd(4)}  ${topic.padEnd(width)}  ${lines}`)),
    );
  }
  const count = (wanted: string) => findings.filter(({ level }) => level === wanted).length;
  console.log(`\n${counted(count("fail"), "failure")}, ${counted(count("warn"), "warning")}.`);
  if (count("fail") > 0) process.exitCode = 1;
}
