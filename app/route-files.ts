/// <reference types="next" />

/** Every route file, by its path from here. The bundler finds them, so a new route needs no line anywhere. */
export const ROUTE_FILES = import.meta.glob<Record<string, unknown>>("./**/route.ts");
