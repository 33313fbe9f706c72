import { ShareBar } from "@/components/spend/share-bar";

export function ProgressBar({ label, share }: { label: string; share: number }) {
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={Math.floor(share * 100)}>
      <ShareBar share={share} />
    </div>
  );
}
