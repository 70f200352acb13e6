import type { Signal } from '@preact/signals';

/** The `value` and `onChange` props that bind a field to a signal. */
export function bindSignal<Value>(signal: Signal<Value>) {
  const onChange = (value: Value) => {
    signal.value = value;
  };
  return { value: signal.value, onChange };
}
