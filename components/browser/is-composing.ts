/** Safari ends a composition before it reports the Enter that ended it, and marks that key only by its code. */
const COMPOSITION_KEY_CODE = 229;

/** The key belongs to an input method, as when Enter accepts a Japanese word. */
export const isComposing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === COMPOSITION_KEY_CODE;
