import { range } from 'lodash-es';
import { useRef, useState } from 'preact/hooks';
import { t } from '../../host/translate';
import { Field, type Labelled } from './fields';

export interface NumberFieldProps<Value extends number | null> extends Labelled {
  readonly value: Value;
  /** What an emptied field means, such as `null` for a default or 0 for off. Without it, an empty field is refused. */
  readonly empty?: NoInfer<Value>;
  readonly min?: number;
  readonly max?: number;
  /** Allows fractions. */
  readonly decimal?: boolean;
  readonly placeholder?: string;
  /** `isRestored` is true where the old number is put back, because the one being typed was refused. */
  onChange(value: Value, isRestored: boolean): void;
  /** Called as the user begins a number, while `value` is the one that a refusal would put back. */
  onBegin?(): void;
  onBlur?(): void;
}

function describeRange({ min, max, decimal }: Pick<NumberFieldProps<number>, 'min' | 'max' | 'decimal'>): string {
  if (min === undefined) return decimal ? t`Enter a number.` : t`Enter a whole number.`;
  if (max === undefined) return decimal ? t`Enter a number from ${min} up.` : t`Enter a whole number from ${min} up.`;
  return decimal ? t`Enter a number from ${min} to ${max}.` : t`Enter a whole number from ${min} to ${max}.`;
}

/** Whether digits were added or removed in one place, as opposed to a new number being typed over the old. */
function isSameNumber(before: string, after: string): boolean {
  const [short, long] = before.length < after.length ? [before, after] : [after, before];
  const splits = range(short.length + 1);
  return splits.some((at) => long.startsWith(short.slice(0, at)) && long.endsWith(short.slice(at)));
}

/**
 * Passes on each valid number as it is typed. The way to 150 leads through 15, so a refusal puts back the number from
 * before the typing. The refused text stays, with the reason, and keeps a `<form>` from being submitted.
 */
export function NumberField<Value extends number | null>(props: NumberFieldProps<Value>) {
  const { value, empty, min, max, decimal, placeholder, onChange, onBegin, onBlur, error, ...labels } = props;
  // `value` must not overwrite the text being typed: it may be empty, or "-" on the way to "-5".
  const [typed, setTyped] = useState<{ text: string; standsFor: Value; isRefused: boolean }>();
  const beforeTyping = useRef<{ value: Value }>();
  const shown = beforeTyping.current || typed?.standsFor === value ? typed : undefined;

  const onInput = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) => {
    if (!beforeTyping.current || !isSameNumber(typed?.text ?? '', field.value)) {
      beforeTyping.current = { value };
      onBegin?.();
    }
    const isRefused = !field.validity.valid;
    const entered = (field.value === '' ? empty : field.valueAsNumber) as Value;
    const standsFor = isRefused ? beforeTyping.current.value : entered;
    setTyped({ text: field.value, standsFor, isRefused });
    if (!(isRefused && shown?.isRefused) && (standsFor !== value || shown)) onChange(standsFor, isRefused);
  };
  const finishTyping = () => {
    beforeTyping.current = undefined;
    if (!shown?.isRefused) setTyped(undefined);
  };

  const refusal = (kept: number | null) =>
    `${describeRange(props)} ${kept === null ? t`Until then it stays empty.` : t`Until then it stays ${kept}.`}`;
  return (
    <Field {...labels} error={shown?.isRefused ? refusal(shown.standsFor) : error}>
      {(control) => (
        <input
          type="number"
          class="rf-input"
          required={empty === undefined}
          step={decimal ? 'any' : 1}
          max={max ?? Number.MAX_SAFE_INTEGER}
          value={shown?.text ?? value ?? ''}
          onKeyDown={({ key }) => key === 'Enter' && finishTyping()}
          onBlur={() => {
            finishTyping();
            onBlur?.();
          }}
          {...{ min, placeholder, onInput, ...control }}
        />
      )}
    </Field>
  );
}
