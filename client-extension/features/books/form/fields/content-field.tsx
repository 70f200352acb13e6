import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../../../host/translate';
import { Field, type Labelled } from '../../../../ui/controls/fields';
import { useTokenCounts } from '../../use-token-counts';

/** Maps a caret position from `before` to `after`, so that it stays with the text on its own side of the change. */
function mapCaret(before: string, after: string, caret: number): number {
  let commonPrefix = 0;
  while (commonPrefix < caret && before[commonPrefix] === after[commonPrefix]) commonPrefix += 1;
  return commonPrefix === caret ? caret : Math.max(commonPrefix, caret + after.length - before.length);
}

/** The text area for an entry's content. A change from elsewhere leaves the caret where the user had it. */
export function ContentField({
  value,
  onChange,
  ...labels
}: Labelled & { value: string; onChange(text: string): void }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const tokens = useTokenCounts([value])(value);

  useLayoutEffect(() => {
    const field = area.current;
    if (!field || field.value === value) return;
    const { value: before, selectionStart, selectionEnd } = field;
    field.value = value;
    // Safari gives the focus to a field whose selection is set.
    if (document.activeElement !== field) return;
    field.setSelectionRange(mapCaret(before, value, selectionStart), mapCaret(before, value, selectionEnd));
  }, [value]);

  return (
    <Field class="rf-wide" {...labels}>
      {(control) => (
        <>
          <span class="rf-text-tokens rf-hint">{t`Tokens: ${tokens}`}</span>
          <textarea
            ref={area}
            class="rf-input rf-entry-text"
            dir="auto"
            rows={9}
            onInput={(event) => onChange(event.currentTarget.value)}
            {...control}
          />
        </>
      )}
    </Field>
  );
}
