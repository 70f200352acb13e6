const ZERO_WIDTH_SPACE = '\u200b';

/** Inserts zero-width spaces so that SillyTavern expands neither `{{name}}` nor legacy macros such as `<USER>`. */
export function escapeMacros(text: string): string {
  return text.replace(/\{(?=\\?\{)|<(?=(?:user|bot|char|charifnotgroup|group)>)/gi, `$&${ZERO_WIDTH_SPACE}`);
}
