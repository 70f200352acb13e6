const MACRO = /\{\{|\\[{}]|<(?:user|bot|char|charifnotgroup|group)>/i;
const NAME_MACROS = /\{\{(?:user|char)\}\}/gi;

/** Whether a text may contain a macro. If not, SillyTavern's macro expansion leaves it unchanged. */
export function mayHoldMacro(text: string): boolean {
  return MACRO.test(text);
}

/** Whether expanding a text may use randomness or set a variable. If not, it can be expanded early, or only once. */
export function mayHaveEffects(text: string): boolean {
  return text.includes('{{') && text.replace(NAME_MACROS, '').includes('{{');
}
