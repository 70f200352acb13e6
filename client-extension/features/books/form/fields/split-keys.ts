/** Up to the slash and flags that stand before a comma. The commas on the way belong to the pattern. */
const PATTERN = /^\/(?:\\.|[^\\])+?\/[a-z]*\s*(?=[,，、])/s;
/** Up to the first comma outside a macro. */
const PLAIN = /^(?:\{\{[^}]*|[^,，、])*/;

/** Splits what is being typed into the keys that a comma has ended, and the one that is still open. */
export function splitTyped(text: string): { ended: string[]; open: string } {
  const ended: string[] = [];
  let open = text;
  for (;;) {
    const rest = open.trimStart();
    const key = (rest.startsWith('/') ? PATTERN : PLAIN).exec(rest)?.[0] ?? rest;
    if (key === rest) return { ended, open: rest };
    if (key.trim() !== '') ended.push(key.trim());
    open = rest.slice(key.length + 1);
  }
}
