/** Used in place of `crypto.randomUUID`, which is missing where SillyTavern is reached over plain HTTP, as on a home network. */
export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36).padStart(7, '0')).join('');
}
