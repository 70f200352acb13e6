import type * as z from 'zod/mini';
import { msg, type Translatable } from '../errors/message';

function sizeMessage(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): Translatable {
  const sign = (issue.code === 'too_big' ? '<' : '>') + (issue.inclusive ? '=' : '');
  const bound = `${sign}${issue.code === 'too_big' ? issue.maximum : issue.minimum}`;
  const size = issue.code === 'too_big' ? msg`Too big` : msg`Too small`;
  if (issue.origin === 'string') return msg`${size}: expected string to have ${bound} characters`;
  if (issue.origin === 'array') return msg`${size}: expected array to have ${bound} items`;
  return msg`${size}: expected ${issue.origin} to be ${bound}`;
}

/** The names of types are JSON's, and stay English. */
function typeOf(value: unknown): string {
  if (value === null || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  return Array.isArray(value) ? 'array' : typeof value;
}

function optionsMessage(options: readonly unknown[]): Translatable {
  return msg`Invalid option: expected one of ${options.map((option) => JSON.stringify(option)).join('|')}`;
}

/**
 * What is wrong with a value. Zod keeps only a string as an issue's message, so a schema states its own words as
 * inEnglish(msg`…`), which is then their template. Words with values in them go in a refinement's `params.message`.
 */
export function issueMessage(issue: z.core.$ZodIssue): Translatable {
  if (issue.message) return { template: issue.message, values: [] };
  if (issue.code === 'too_big' || issue.code === 'too_small') return sizeMessage(issue);
  if (issue.code === 'invalid_type') return msg`expected ${issue.expected}, received ${typeOf(issue.input)}`;
  if (issue.code === 'invalid_value') return optionsMessage(issue.values);
  if ('options' in issue && issue.options) return optionsMessage(issue.options);
  return ('params' in issue && issue.params?.message) || msg`not a valid value`;
}
