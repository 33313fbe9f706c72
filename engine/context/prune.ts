import { type Block, type Exchange, sizeOf } from "./blocks";

const SPARED_TOKENS = 40_000;

const savingOf = (block: Block) => (block.pruned ? block.tokens - block.pruned.tokens : 0);

/** The newest 40,000 tokens of tool output, or a quarter of a smaller room. */
export const sparedIn = (room: number) => Math.min(SPARED_TOKENS, room / 4);

/**
 * Prunes tool output, oldest first, until the exchanges fit or only the newest `spared` tokens of it are left.
 * The last block, which the model has yet to read, always stays.
 */
export function prune(exchanges: readonly Exchange[], room: number, spared: number): readonly Exchange[] {
  const excess = sizeOf(exchanges) - room;
  if (excess <= 0) return exchanges;
  const blocks = exchanges.flat();

  // In whole steps, so that the prompt's start stays the same, and cached, for many turns.
  const step = Math.max(room / 4, 1);
  let wanted = Math.ceil(excess / step) * step;
  let newer = blocks.reduce((sum, block) => sum + savingOf(block), 0);
  return exchanges.map((exchange) =>
    exchange.map((block) => {
      const saving = savingOf(block);
      const goes = wanted > 0 && newer > spared && block !== blocks.at(-1);
      newer -= saving;
      if (!goes || !block.pruned) return block;
      wanted -= saving;
      return block.pruned;
    }),
  );
}
