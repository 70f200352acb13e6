import { isEqual, isPlainObject } from 'lodash-es';
import { useState } from 'preact/hooks';
import { errorMessage } from '../../../../../shared/errors/error-message';
import { t } from '../../../../host/translate';
import { type Labelled, TextArea } from '../../../../ui/controls/fields';

type Data = Readonly<Record<string, unknown>>;

function read(text: string): { data?: Data; problem?: string } {
  try {
    const data = JSON.parse(text.trim() || '{}');
    return isPlainObject(data) ? { data } : { problem: t`Not saved: this must be an object, in { }.` };
  } catch (error) {
    return { problem: t`Not saved: ${errorMessage(error)}` };
  }
}

/** Passes an object on whenever the text is one. Other text stays in the field, with what is wrong with it. */
export function JsonField({ value, onChange, ...labels }: Labelled & { value: Data; onChange(data: Data): void }) {
  const [typed, setTyped] = useState<{ text: string; data?: Data; problem?: string }>();
  const shown = typed && (typed.problem || isEqual(typed.data, value)) ? typed : undefined;
  const type = (text: string) => {
    const reading = read(text);
    setTyped({ text, ...reading });
    if (reading.data) onChange(reading.data);
  };
  return (
    <div class="rf-wide rf-json">
      <TextArea
        {...labels}
        rows={3}
        spellcheck={false}
        error={shown?.problem}
        value={shown?.text ?? JSON.stringify(value, null, 2)}
        onChange={type}
      />
    </div>
  );
}
