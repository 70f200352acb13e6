declare const SillyTavern: { getContext(): unknown };

/**
 * SillyTavern's context, typed as the slice that the calling file relies on. It is a snapshot whose fields go stale, so
 * call this again for each use.
 */
export function context<Slice>(): Slice {
  return SillyTavern.getContext() as Slice;
}

/** One of SillyTavern's own modules, such as `/scripts/world-info.js`, for what the context does not offer. */
export function hostModule<Exports>(path: string): Promise<Exports> {
  return import(/* @vite-ignore */ path);
}
