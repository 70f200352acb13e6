import type { ComponentChildren, InputHTMLAttributes, TextareaHTMLAttributes } from 'preact';
import { useElementId } from '../hooks/use-element-id';
import './fields.css';

export interface Labelled {
  readonly label: string;
  /** Keeps the label for screen readers alone, as in a toolbar. */
  readonly hideLabel?: boolean;
  /** One line that says what the field does. */
  readonly hint?: string;
  readonly error?: string;
}

/** `onChange` is called at every keystroke. */
interface ValueProps<Value> extends Labelled {
  readonly value: Value;
  onChange(value: Value): void;
}

type NativeProps<Attributes> = Omit<Attributes, keyof ValueProps<unknown> | 'onInput'>;
type InputProps = NativeProps<InputHTMLAttributes<HTMLInputElement>>;

/** The attributes that link a control to its label and hint. */
export interface ControlProps {
  readonly id: string;
  readonly 'aria-describedby': string | undefined;
  readonly 'aria-invalid': boolean;
}

/** A label and a hint around a custom control. Give the control the class `rf-input` to match the other fields. */
export function Field(props: Labelled & { class?: string; children(control: ControlProps): ComponentChildren }) {
  const { label, hideLabel, hint, error } = props;
  const id = useElementId();
  const note = error || hint;
  return (
    <div class={`rf-field ${props.class ?? ''}`}>
      <label for={id} class={hideLabel ? 'rf-visually-hidden' : 'rf-field-label'}>
        {label}
      </label>
      {props.children({ id, 'aria-describedby': note ? `${id}-note` : undefined, 'aria-invalid': Boolean(error) })}
      {note && (
        <p id={`${id}-note`} class={error ? 'rf-hint rf-field-error' : 'rf-hint'} role={error ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hideLabel, hint, error, onChange, ...input }: ValueProps<string> & InputProps) {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <input
          type="text"
          class="rf-input"
          autocomplete="off"
          onInput={(event) => onChange(event.currentTarget.value)}
          {...control}
          {...input}
        />
      )}
    </Field>
  );
}

type TextAreaProps = ValueProps<string> & NativeProps<TextareaHTMLAttributes<HTMLTextAreaElement>>;

export function TextArea({ label, hideLabel, hint, error, onChange, ...input }: TextAreaProps) {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <textarea
          class="rf-input"
          rows={4}
          onInput={(event) => onChange(event.currentTarget.value)}
          {...control}
          {...input}
        />
      )}
    </Field>
  );
}

export interface Option<Value> {
  readonly value: Value;
  readonly label: string;
}

/** The values may be of any type: they are compared with `===`. */
export function SelectField<Value>(
  props: ValueProps<Value> & { options: readonly Option<Value>[]; disabled?: boolean },
) {
  const { value, options, onChange, disabled, ...labels } = props;
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    const option = options[currentTarget.selectedIndex];
    if (option) onChange(option.value);
  };
  return (
    <Field {...labels}>
      {(control) => (
        <select
          class="rf-input"
          value={options.findIndex((option) => option.value === value)}
          disabled={disabled}
          onChange={choose}
          {...control}
        >
          {options.map((option, index) => (
            <option key={index} value={index}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function SwitchField({ value, onChange, disabled, ...labels }: ValueProps<boolean> & { disabled?: boolean }) {
  return (
    <Field {...labels} class="rf-switch-field">
      {(control) => (
        <button
          type="button"
          role="switch"
          class="rf-switch"
          aria-checked={value}
          disabled={disabled}
          onClick={() => onChange(!value)}
          {...control}
        />
      )}
    </Field>
  );
}
