import type { Role } from '../../../shared/lore/position';

/** A text, and the role whose message it belongs in. */
export interface RoleText {
  readonly role: Role;
  readonly text: string;
}

/** How a text completion prompt writes one message. */
export type MessageFormat = (message: RoleText) => string;

/** The entries' texts as SillyTavern joins those of one depth and role. */
const joined = (entries: readonly RoleText[]): string =>
  entries
    .map(({ text }) => text)
    .join('\n')
    .trim();

/**
 * Splits a system message that holds `entries` into one message for each run of a role. What else it holds, such as
 * the Author's Note, stays system text on its side of them. `undefined` if it does not hold them.
 */
export function splitByRole(message: string, entries: readonly RoleText[]): RoleText[] | undefined {
  const block = joined(entries);
  const at = block === '' ? -1 : message.indexOf(block);
  if (at < 0) return undefined;
  const before: RoleText = { role: 'system', text: message.slice(0, at).trim() };
  const after: RoleText = { role: 'system', text: message.slice(at + block.length).trim() };
  const runs: RoleText[] = [];
  for (const { role, text } of [before, ...entries, after].filter(({ text }) => text.trim() !== '')) {
    const run = runs.at(-1)?.role === role ? runs.pop() : undefined;
    runs.push({ role, text: run ? `${run.text}\n${text}` : text });
  }
  return runs.map(({ role, text }) => ({ role, text: text.trim() }));
}

/** As `splitByRole`, for a message that is already formatted. The prompt's last one also has the start of the reply. */
export function splitFormatted(
  message: string,
  entries: readonly RoleText[],
  format: MessageFormat,
): string | undefined {
  const [prefix = '', suffix = ''] = format({ role: 'system', text: '\0' }).split('\0');
  const block = joined(entries);
  const at = message.indexOf(block, prefix.length);
  if (at < 0 || !message.startsWith(prefix)) return undefined;
  const suffixAt = suffix === '' ? at + block.length : message.indexOf(suffix, at + block.length);
  const end = suffixAt < 0 ? message.length : suffixAt;
  const runs = splitByRole(message.slice(prefix.length, end), entries);
  return runs && runs.map(format).join('') + message.slice(end + suffix.length);
}
