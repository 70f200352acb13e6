import type { Signal } from '@preact/signals';

/** A field's props for a signal, such as a setting. An emptied number leaves the signal as it was. */
export function bindSignal<Value>(signal: Signal<Value>) {
  const onChange = (value: Value | null) => {
    if (value !== null) signal.value = value;
  };
  return { value: signal.value, onChange };
}
