const ZERO_WIDTH_SPACE = '\u200b';

/** Text that SillyTavern will not read as a macro: neither `{{name}}` nor the older `<USER>` and its kin. */
export function escapeMacros(text: string): string {
  return text.replace(/\{(?=\\?\{)|<(?=(?:user|bot|char|charifnotgroup|group)>)/gi, `$&${ZERO_WIDTH_SPACE}`);
}
