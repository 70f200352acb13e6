/** Writes an error to SillyTavern's console: a bug of ours, or a failure that no request is waiting for. */
export function logError(doing: string, error: unknown): void {
  console.error(`[RoleForge] Failed while ${doing}:`, error);
}

/** Runs `work` and logs what it throws. An error thrown from a timer or a listener would shut SillyTavern down. */
export function guarded(doing: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    logError(doing, error);
  }
}
