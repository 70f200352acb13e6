import { compact, uniq } from 'lodash-es';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { readPattern } from '../../../../../shared/engine/keys/pattern';
import { t } from '../../../../host/translate';
import { Field, type Labelled } from '../../../../ui/controls/fields';
import { Chip } from './chip';
import { splitTyped } from './split-keys';

function problemWith(key: string): string | undefined {
  const reading = readPattern(key.trim());
  return reading.kind === 'broken'
    ? t`${reading.problem}. Until it is mended, it is matched as plain text.`
    : undefined;
}

function remarkOn(text: string): string | undefined {
  if (!text.startsWith('/')) return undefined;
  return readPattern(text.trim()).kind === 'pattern'
    ? t`A valid pattern. Press Enter to add it.`
    : t`A pattern ends with / and its flags, as in /gr[ae]y/i. Commas inside it are kept.`;
}

/** A form that closes, or a page that is closed or put away, takes an input away without a blur. */
function useLeaving(onLeave: () => void): void {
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
  // A key that is being rewritten stays in the entry until its replacement is done.
  const [{ text, replaces }, setTyping] = useState<{ text: string; replaces?: string }>({ text: '' });

  const add = (added: readonly string[]) => {
    const at = replaces === undefined ? -1 : keys.indexOf(replaces);
    const next = uniq(at === -1 ? [...keys, ...added] : keys.toSpliced(at, 1, ...added));
    if (at !== -1 || added.length > 0) onChange(next);
  };
  // An imported key may hold a comma of its own, which rewriting it must not split.
  const staysWhole = replaces !== undefined && splitTyped(replaces).ended.length > 0;
  const split = (typed: string) => (staysWhole ? { ended: [], open: typed } : splitTyped(typed));
  const finish = () => {
    const { ended, open } = split(text);
    if (text !== replaces) add(compact([...ended, open.trim()]));
    setTyping({ text: '' });
  };
  useLeaving(finish);

  const rewrite = (key: string) => {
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
    else if (event.key === 'Backspace' && text === '' && replaces === undefined && last !== undefined) rewrite(last);
    else if (event.key === 'Backspace' && text === '') finish();
    else return;
    event.preventDefault();
  };

  const shown = uniq(keys).filter((key) => key !== replaces);
  const error = text.startsWith('/') ? problemWith(text) : shown.map(problemWith).find(Boolean);
  return (
    <Field class="rf-wide" label={label} hint={remarkOn(text) ?? hint} error={error}>
      {(control) => (
        <div class="rf-input rf-chips">
          {shown.map((key) => (
            <Chip
              key={key}
              text={key}
              kind={readPattern(key).kind}
              onEdit={() => rewrite(key)}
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
