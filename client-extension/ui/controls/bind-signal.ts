import type { Signal } from '@preact/signals';

/** The `value` and `onChange` props that bind a field to a signal. An emptied number field leaves it unchanged. */
export function bindSignal<Value>(signal: Signal<Value>) {
  const onChange = (value: Value | null) => {
    if (value !== null) signal.value = value;
  };
  return { value: signal.value, onChange };
}
