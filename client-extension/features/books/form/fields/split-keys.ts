/** A regex key, up to the closing slash and flags before a comma. Earlier commas belong to the pattern. */
const REGEX_KEY = /^\/(?:\\.|[^\\])+?\/[a-z]*\s*(?=[,，、])/s;
/** A plain key, up to the first comma outside a macro. */
const PLAIN_KEY = /^(?:\{\{[^}]*|[^,，、])*/;

/** Splits typed text into the keys that a comma has ended, and the open one that is still being typed. */
export function splitTypedKeys(text: string): { ended: string[]; open: string } {
  const ended: string[] = [];
  let open = text;
  for (;;) {
    const rest = open.trimStart();
    const key = (rest.startsWith('/') ? REGEX_KEY : PLAIN_KEY).exec(rest)?.[0] ?? rest;
    if (key === rest) return { ended, open: rest };
    if (key.trim() !== '') ended.push(key.trim());
    open = rest.slice(key.length + 1);
  }
}

/** Every key of a finished text. A line break or a tab ends a key of any kind, as in a list or a spreadsheet's cells. */
export function splitKeyList(text: string): string[] {
  return text.split(/[\r\n\t]+/).flatMap((line) => {
    const { ended, open } = splitTypedKeys(line);
    return open.trim() === '' ? ended : [...ended, open.trim()];
  });
}
