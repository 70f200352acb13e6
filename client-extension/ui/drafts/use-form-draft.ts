import { isEmpty, isEqual, pick, pickBy } from 'lodash-es';
import { useEffect, useMemo } from 'preact/hooks';
import { draftNamed } from './drafts';

/** A form's draft as the browser keeps it. These field names are a stored format. */
interface StoredFormDraft<Values> {
  readonly edits: Partial<Values>;
  /** What each edited field held when its editing began. */
  readonly base: Partial<Values>;
}

export interface FormDraft<Values> {
  /** What the form shows: the stored values with the edits. */
  readonly values: Values;
  /** The fields that differ from the stored values. Save these alone, so that other changes are not overwritten. */
  readonly edits: Partial<Values>;
  /** The stored values of the edited fields that were also changed elsewhere. Saving would replace them. */
  readonly overtaken: Partial<Values>;
  /** Whether the form opened with edits that were left in it earlier. */
  readonly isRestored: boolean;
  set(changes: Partial<Values>): void;
  /** As `set`, for changes that build on the latest values, which may be newer than this render's. */
  update(change: (latest: Values) => Partial<Values>): void;
  /** The `value` and `onChange` props of one field. */
  bind<Name extends keyof Values>(name: Name): { value: Values[Name]; onChange(value: Values[Name]): void };
  /** Call it once this render's `values` are stored. What was typed while they were being saved stays a draft. */
  markSaved(): void;
  /** Drops the edits, as when the user cancels. Closing the form any other way keeps them. */
  discard(): void;
}

/** The state of a form, kept as the draft of this name. `stored` is what the form shows before any edit. */
export function useFormDraft<Values extends object>(name: string, stored: Values): FormDraft<Values> {
  const draft = draftNamed<StoredFormDraft<Values>>(name);
  const unlikeStored = (fields: Partial<Values> | undefined) =>
    pickBy(fields, (value, field) => field in stored && !isEqual(value, stored[field as keyof Values]));
  const edits = unlikeStored(draft.value?.edits) as Partial<Values>;
  const values = { ...stored, ...edits };
  const opening = useMemo(() => ({ hadEdits: !isEmpty(edits) }), [name]);
  // A save whose answer was lost leaves its draft behind. That must go before the stored values change again.
  useEffect(() => {
    if (draft.value && isEmpty(unlikeStored(draft.value.edits))) draft.value = undefined;
  });

  const set = (changes: Partial<Values>) => {
    const next = unlikeStored({ ...draft.value?.edits, ...changes }) as Partial<Values>;
    const base = pick({ ...stored, ...draft.value?.base }, Object.keys(next)) as Partial<Values>;
    draft.value = isEmpty(next) ? undefined : { edits: next, base };
  };
  return {
    values,
    edits,
    overtaken: pick(stored, Object.keys(unlikeStored(pick(draft.value?.base, Object.keys(edits))))) as Partial<Values>,
    isRestored: opening.hadEdits && !isEmpty(edits),
    set,
    update: (change) => set(change({ ...stored, ...draft.value?.edits })),
    bind: (field) => ({
      value: values[field],
      onChange: (value) => set({ ...draft.value?.edits, [field]: value } as Partial<Values>),
    }),
    markSaved() {
      const later = pickBy(
        draft.value?.edits,
        (value, field) => !isEqual(value, values[field as keyof Values]),
      ) as Partial<Values>;
      opening.hadEdits = false;
      draft.value = isEmpty(later)
        ? undefined
        : { edits: later, base: pick(values, Object.keys(later)) as Partial<Values> };
    },
    discard() {
      opening.hadEdits = false;
      draft.value = undefined;
    },
  };
}
