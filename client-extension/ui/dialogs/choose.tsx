import { t } from '../../host/translate';
import { Button, type ButtonProps } from '../controls/button';
import { ask } from './ask';

export interface ChooseOptions<Value> {
  readonly title: string;
  readonly message: string;
  /** One button each, after Cancel. */
  readonly choices: readonly (Pick<ButtonProps, 'variant'> & { readonly value: Value; readonly label: string })[];
}

/** Asks a question that has more answers than yes and no. Resolves to `undefined` if the user cancels. */
export function choose<const Value>({ title, message, choices }: ChooseOptions<Value>): Promise<Value | undefined> {
  return ask<Value>(title, ({ accept, cancel }) => (
    <div class="rf-stack">
      <div>{message}</div>
      <div class="rf-actions">
        <Button autofocus onClick={cancel}>{t`Cancel`}</Button>
        {choices.map(({ value, label, variant }) => (
          <Button key={label} variant={variant} onClick={() => accept(value)}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  ));
}
