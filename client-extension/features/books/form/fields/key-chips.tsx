import { compact, uniq } from 'lodash-es';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { readPattern } from '../../../../../shared/engine/keys/pattern';
import { t } from '../../../../host/translate';
import { Field, type Labelled } from '../../../../ui/controls/fields';
import { Chip } from './chip';
import { splitTypedKeys } from './split-keys';

function patternError(key: string): string | undefined {
  const reading = readPattern(key.trim());
  return reading.kind === 'broken'
    ? t`${reading.problem}. Until it is mended, it is matched as plain text.`
    : undefined;
}

function patternHint(text: string): string | undefined {
  if (!text.startsWith('/')) return undefined;
  return readPattern(text.trim()).kind === 'pattern'
    ? t`A valid pattern. Press Enter to add it.`
    : t`A pattern ends with / and its flags, as in /gr[ae]y/i. Commas inside it are kept.`;
}

/** Calls `onLeave` on unmount, and when the page is hidden or closed. In those cases an input gets no blur event. */
function useOnLeave(onLeave: () => void): void {
  const latest = useRef(onLeave);
  latest.current = onLeave;
  useLayoutEffect(() => {
    const leave = () => latest.current();
    window.addEventListener('pagehide', leave);
    document.addEventListener('visibilitychange', leave);
    return () => {
      window.removeEventListener('pagehide', leave);
      document.removeEventListener('visibilitychange', leave);
      leave();
    };
  }, []);
}

export interface KeyChipsProps extends Labelled {
  readonly value: readonly string[];
  onChange(keys: readonly string[]): void;
}

export function KeyChips({ value: keys, onChange, label, hint }: KeyChipsProps) {
  const input = useRef<HTMLInputElement>(null);
  // `replaces` is the key being edited. It stays in the entry until the edit is finished.
  const [{ text, replaces }, setTyping] = useState<{ text: string; replaces?: string }>({ text: '' });

  const add = (added: readonly string[]) => {
    const at = replaces === undefined ? -1 : keys.indexOf(replaces);
    const next = uniq(at === -1 ? [...keys, ...added] : keys.toSpliced(at, 1, ...added));
    if (at !== -1 || added.length > 0) onChange(next);
  };
  // An imported key may contain a comma, and editing it must not split it there.
  const staysWhole = replaces !== undefined && splitTypedKeys(replaces).ended.length > 0;
  const split = (typed: string) => (staysWhole ? { ended: [], open: typed } : splitTypedKeys(typed));
  const finish = () => {
    const { ended, open } = split(text);
    if (text !== replaces) add(compact([...ended, open.trim()]));
    setTyping({ text: '' });
  };
  useOnLeave(finish);

  const startEditing = (key: string) => {
    // Safari leaves the focus in the input when a button is tapped, so no blur has finished the key in it.
    finish();
    setTyping({ text: key, replaces: key });
    input.current?.focus();
  };
  const onInput = (event: InputEvent) => {
    const typed = (event.target as HTMLInputElement).value;
    if (event.isComposing) return setTyping({ text: typed, replaces });
    const { ended, open } = split(typed);
    if (ended.length === 0) return setTyping({ text: open, replaces });
    add(ended);
    setTyping({ text: open });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const last = keys.at(-1);
    if (event.isComposing) return;
    if (event.key === 'Enter') finish();
    else if (event.key === 'Backspace' && text === '' && replaces === undefined && last !== undefined)
      startEditing(last);
    else if (event.key === 'Backspace' && text === '') finish();
    else return;
    event.preventDefault();
  };

  const shown = uniq(keys).filter((key) => key !== replaces);
  const error = text.startsWith('/') ? patternError(text) : shown.map(patternError).find(Boolean);
  return (
    <Field class="rf-wide" label={label} hint={patternHint(text) ?? hint} error={error}>
      {(control) => (
        <div class="rf-input rf-chips">
          {shown.map((key) => (
            <Chip
              key={key}
              text={key}
              kind={readPattern(key).kind}
              onEdit={() => startEditing(key)}
              onRemove={() => onChange(keys.filter((other) => other !== key))}
            />
          ))}
          <input
            ref={input}
            type="text"
            autocomplete="off"
            autocapitalize="off"
            enterkeyhint="enter"
            placeholder={t`Add a key`}
            value={text}
            {...{ onInput, onKeyDown, ...control }}
            onBlur={finish}
          />
        </div>
      )}
    </Field>
  );
}
