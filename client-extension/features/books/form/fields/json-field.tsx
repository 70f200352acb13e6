import { isEqual, isPlainObject } from 'lodash-es';
import { useState } from 'preact/hooks';
import { errorMessage } from '../../../../../shared/errors/error-message';
import { t } from '../../../../host/translate';
import { type Labelled, TextArea } from '../../../../ui/controls/fields';

type Data = Readonly<Record<string, unknown>>;

function parseObject(text: string): { data?: Data; problem?: string } {
  try {
    const data = JSON.parse(text.trim() || '{}');
    return isPlainObject(data) ? { data } : { problem: t`Not saved: this must be an object, in { }.` };
  } catch (error) {
    return { problem: t`Not saved: ${errorMessage(error)}` };
  }
}

/** Calls `onChange` whenever the text is a JSON object. Other text stays in the field, with an error. */
export function JsonField({ value, onChange, ...labels }: Labelled & { value: Data; onChange(data: Data): void }) {
  const [typed, setTyped] = useState<{ text: string; data?: Data; problem?: string }>();
  const shown = typed && (typed.problem || isEqual(typed.data, value)) ? typed : undefined;
  const onText = (text: string) => {
    const parsed = parseObject(text);
    setTyped({ text, ...parsed });
    if (parsed.data) onChange(parsed.data);
  };
  return (
    <div class="rf-wide rf-json">
      <TextArea
        {...labels}
        rows={3}
        spellcheck={false}
        error={shown?.problem}
        value={shown?.text ?? JSON.stringify(value, null, 2)}
        onChange={onText}
      />
    </div>
  );
}
