/** An imported seed may have no label. */
export const nameOf = ({ index, label }: { index: number; label?: string }) => label || `Seed ${index}`;
