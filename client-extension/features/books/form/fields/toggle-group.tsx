import type { ComponentChildren } from 'preact';
import { Button } from '../../../../ui/controls/button';
import type { Labelled, Option } from '../../../../ui/controls/fields';

/** One label and hint for several controls. */
export function FieldGroup({ label, hint, children }: Labelled & { children: ComponentChildren }) {
  return (
    <fieldset class="rf-field rf-wide">
      <legend class="rf-field-label">{label}</legend>
      {children}
      {hint && <p class="rf-hint">{hint}</p>}
    </fieldset>
  );
}

export interface ToggleGroupProps<Value> extends Labelled {
  readonly options: readonly Option<Value>[];
  readonly pressed: readonly Value[];
  onPress(value: Value): void;
}

export function ToggleGroup<Value>({ options, pressed, onPress, ...labels }: ToggleGroupProps<Value>) {
  return (
    <FieldGroup {...labels}>
      <div class="rf-chips">
        {options.map(({ value, label }) => (
          <Button key={label} aria-pressed={pressed.includes(value)} onClick={() => onPress(value)}>
            {label}
          </Button>
        ))}
      </div>
    </FieldGroup>
  );
}
