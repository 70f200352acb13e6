import { context } from './context';

/** A template tag that passes a string through SillyTavern's translations: t`Imported ${name}`. */
export function t(strings: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return context<{ t: typeof t }>().t(strings, ...values);
}

/**
 * Looks a template up in SillyTavern's translations, and leaves its placeholders in it. `key` is for an English word that
 * SillyTavern translates in more than one way.
 */
export function translate(template: string, key?: string): string {
  return context<{ translate: typeof translate }>().translate(template, key);
}
