import { context } from './context';

/** A template tag that passes a string through SillyTavern's translations: t`Imported ${name}`. */
export function t(strings: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return context<{ t: typeof t }>().t(strings, ...values);
}
