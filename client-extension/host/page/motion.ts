/** Whether the user has asked for less motion, in SillyTavern's settings or in the system's. */
export function prefersReducedMotion(): boolean {
  return document.body.classList.contains('reduced-motion') || matchMedia('(prefers-reduced-motion: reduce)').matches;
}
