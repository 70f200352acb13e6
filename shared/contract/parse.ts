import type * as z from 'zod/mini';
import { type MessageValue, msg, type Translatable } from '../errors/message';
import { Refusal } from '../errors/refusal';
import { issueMessage } from './issue-message';

const ISSUES_NAMED = 3;
const PARSE_OPTIONS: z.core.ParseContextInternal<z.core.$ZodIssue> = {
  // Without this, zod reports an issue for each item of a long invalid list, and can run out of memory.
  abortEarly: true,
  // Zod's own wording cannot be translated. `issueMessage` words each issue that has no message, from its input.
  error: () => '',
  reportInput: true,
};

function describeIssue(issue: z.core.$ZodIssue, part: MessageValue): Translatable {
  const field = issue.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
  return msg`${field.replace(/^\./, '') || part}: ${issueMessage(issue)}`;
}

/** Throws a refusal that names the field at fault. `part` is what to call the value as a whole. */
export function parse<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  part: MessageValue,
): z.output<Schema> {
  const result = schema.safeParse(value, PARSE_OPTIONS);
  if (result.success) return result.data;
  const named = result.error.issues.slice(0, ISSUES_NAMED).map((issue) => describeIssue(issue, part));
  throw new Refusal('invalid', msg`${named.reduce((list, next) => msg`${list}; ${next}`)}.`);
}
