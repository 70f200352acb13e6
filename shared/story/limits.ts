/** How many keywords a generated entry has, and how many characters each. */
export const KEYWORDS = { min: 6, max: 18, maxLength: 60 } as const;

/** In characters. */
export const GENERATED_LIMITS = { title: 200, content: 20_000 } as const;
