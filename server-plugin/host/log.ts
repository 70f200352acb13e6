/** Tells the server's console of a fault that no request is there to be told of, or that is a bug of ours. */
export function logError(doing: string, error: unknown): void {
  console.error(`[RoleForge] Failed while ${doing}:`, error);
}

/** For timers and listeners: an error thrown from one of those would shut SillyTavern down. */
export function guarded(doing: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    logError(doing, error);
  }
}
