import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../../../host/translate';
import { Field, type Labelled } from '../../../../ui/controls/fields';
import { useTokenCounts } from '../../use-token-counts';

/** Where a caret belongs once `before` has become `after`: it stays with the text on its own side of the change. */
function carriedCaret(before: string, after: string, caret: number): number {
  let same = 0;
  while (same < caret && before[same] === after[same]) same += 1;
  return same === caret ? caret : Math.max(same, caret + after.length - before.length);
}

/** The entry's text. A change from elsewhere leaves the caret where the user had it. */
export function EntryText({ value, onChange, ...labels }: Labelled & { value: string; onChange(text: string): void }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const tokens = useTokenCounts([value])(value);

  useLayoutEffect(() => {
    const field = area.current;
    if (!field || field.value === value) return;
    const { value: before, selectionStart, selectionEnd } = field;
    field.value = value;
    // Safari gives the focus to a field whose selection is set.
    if (document.activeElement !== field) return;
    field.setSelectionRange(carriedCaret(before, value, selectionStart), carriedCaret(before, value, selectionEnd));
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
