import { errorMessage } from '../../../shared/errors/error-message';

type Level = 'success' | 'info' | 'warning' | 'error';

declare const toastr: Record<Level, (message: string, title: string, options: object) => void>;

/** A toast. The message is shown as text. */
export function notify(level: Level, message: string): void {
  const timeOut = level === 'error' || level === 'warning' ? 12_000 : 4_000;
  toastr[level](message, 'RoleForge', { escapeHtml: true, preventDuplicates: true, timeOut });
}

/** For an action that has no panel of its own to show a failure in. */
export function reportFailure(action: Promise<unknown>): void {
  action.catch((error) => notify('error', errorMessage(error)));
}

const told = new Set<string>();

/** A warning about a lasting fault, shown once until `faultEnded` is called for the same topic. */
export function warnOnce(topic: string, message: string): void {
  if (told.has(topic)) return;
  told.add(topic);
  notify('warning', message);
}

export function resetWarning(topic: string): void {
  told.delete(topic);
}
