import { en } from 'zod/locales';
import type * as z from 'zod/mini';
import { Refusal } from '../errors/refusal';

const ISSUES_NAMED = 3;
const PARSE_OPTIONS: z.core.ParseContextInternal<z.core.$ZodIssue> = {
  // Without this, zod reports an issue for each item of a long invalid list, and can run out of memory.
  abortEarly: true,
  // The route table is in the page's start-up script, so it uses zod/mini, which comes with no messages.
  error: en().localeError,
};

function describeIssue({ path, message }: z.core.$ZodIssue, part: string): string {
  const field = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
  return `${field.replace(/^\./, '') || part}: ${message.replace(/^Invalid input: /, '')}`;
}

/** Throws a refusal that names the field at fault. `part` is what to call the value as a whole. */
export function parse<Schema extends z.ZodMiniType>(schema: Schema, value: unknown, part: string): z.output<Schema> {
  const result = schema.safeParse(value, PARSE_OPTIONS);
  if (result.success) return result.data;
  const named = result.error.issues.slice(0, ISSUES_NAMED).map((issue) => describeIssue(issue, part));
  throw new Refusal('invalid', `${named.join('; ')}.`);
}
