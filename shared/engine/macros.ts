const MACRO = /\{\{|\\[{}]|<(?:user|bot|char|charifnotgroup|group)>/i;
const NAME_MACROS = /\{\{(?:user|char)\}\}/gi;

/** False only where SillyTavern's macro expansion is sure to leave the text as it is. */
export function mayHoldMacro(text: string): boolean {
  return MACRO.test(text);
}

/** False where expanding the text is sure to roll no dice and set no variable, so it can be done early or once. */
export function mayHaveEffects(text: string): boolean {
  return text.includes('{{') && text.replace(NAME_MACROS, '').includes('{{');
}
