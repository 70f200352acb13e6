/** How many keywords a generated entry has, and how many characters each. */
export const KEYWORDS = { least: 6, most: 18, longest: 60 } as const;

/** In characters. */
export const GENERATED_LIMITS = { title: 200, content: 20_000 } as const;
