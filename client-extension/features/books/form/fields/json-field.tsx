import { isEqual, isPlainObject } from 'lodash-es';
import { useState } from 'preact/hooks';
import { errorMessage } from '../../../../../shared/errors/error-message';
import { t } from '../../../../host/translate';
import { Button } from '../../../../ui/controls/button';
import { type Labelled, TextArea } from '../../../../ui/controls/fields';
import { draftNamed } from '../../../../ui/drafts/drafts';

type Data = Readonly<Record<string, unknown>>;

function parseObject(text: string): { data?: Data; problem?: string } {
  try {
    const data = JSON.parse(text.trim() || '{}');
    return isPlainObject(data) ? { data } : { problem: t`Not saved: this must be an object, in { }.` };
  } catch (error) {
    return { problem: t`Not saved: ${errorMessage(error)}` };
  }
}

interface Props extends Labelled {
  readonly value: Data;
  readonly draftName: string;
  onChange(data: Data): void;
}

/** Calls `onChange` whenever the text is a JSON object. Other text is kept as a draft, and shown with an error. */
export function JsonField({ value, draftName, onChange, ...labels }: Props) {
  const invalid = draftNamed<string>(draftName);
  // Valid text keeps the user's own layout for as long as it means the stored value.
  const [valid, setValid] = useState<{ text: string; data: Data }>();
  const onText = (text: string) => {
    const { data } = parseObject(text);
    invalid.value = data ? undefined : text;
    if (!data) return;
    setValid({ text, data });
    onChange(data);
  };
  const discard = () => {
    invalid.value = undefined;
  };
  return (
    <div class="rf-wide rf-json rf-stack">
      <TextArea
        {...labels}
        rows={3}
        spellcheck={false}
        error={invalid.value && parseObject(invalid.value).problem}
        value={invalid.value ?? (valid && isEqual(valid.data, value) ? valid.text : JSON.stringify(value, null, 2))}
        onChange={onText}
      />
      {invalid.value !== undefined && (
        <div class="rf-actions">
          <Button onClick={discard}>{t`Discard`}</Button>
        </div>
      )}
    </div>
  );
}
