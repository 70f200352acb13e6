import { useMemo, useState } from 'preact/hooks';
import { timeSlices } from '../../../../shared/engine/time-slices';
import { MAX_DRAFTED_PASSAGES } from '../../../../shared/fragments/lorebook/drafted-entry';
import { entriesFromHeadings } from '../../../../shared/fragments/lorebook/heading-entries';
import { partsForModel, tokensSent } from '../../../../shared/fragments/lorebook/model-entries';
import { queries } from '../../../backend/queries/definitions';
import { modelLimits } from '../../../host/models/ask-model';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { NumberField } from '../../../ui/controls/number-field';
import { ErrorNotice } from '../../../ui/display/notice';
import type { FormDraft } from '../../../ui/drafts/use-form-draft';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { useQuery } from '../../../ui/hooks/use-query';
import { entriesLabel } from '../../../ui/wording/labels';
import type { FragmentProps } from '../fragment-store';
import { passagesLabel } from '../labels';
import { type LorebookDraft, toRow } from './lorebook-draft';
import { callsLabel } from './model-drafting';

interface ChooseMethodProps extends FragmentProps {
  readonly draft: FormDraft<LorebookDraft>;
  askModel(parts: readonly string[]): void;
}

function headingsHint(count: number | undefined): string {
  if (count === undefined) return t`Reading the deciphered text…`;
  return count > 0
    ? t`Gives ${entriesLabel(count)} in the document's own words. No model is called.`
    : t`The deciphered text has no headings with text under them.`;
}

/** Says what each way of drafting would give or cost, before either is started. */
export function ChooseMethod({ store, fragment, draft, askModel }: ChooseMethodProps) {
  const { id, title, revealedChunks, totalChunks } = fragment;
  const { value, error } = useQuery(store.app.backend, queries.fragmentText(store.scope, id));
  const [first, setFirst] = useState(1);
  const passages = useMemo(
    () => value?.revealed.slice(first - 1, first - 1 + MAX_DRAFTED_PASSAGES).map(({ text }) => text) ?? [],
    [value, first],
  );
  const upTo = first - 1 + passages.length;
  const headings = useLoaded(
    async (signal) => ({ passages, entries: await entriesFromHeadings(passages, title, timeSlices(signal)) }),
    [passages, title],
  );
  const fromHeadings = headings.value?.passages === passages ? headings.value.entries : undefined;
  const forModel = useLoaded(
    async () => ({ passages, parts: partsForModel(passages, await modelLimits()) }),
    [passages],
  );
  const parts = forModel.value?.passages === passages ? forModel.value.parts : [];

  if (!value) return error ? <ErrorNotice error={error} /> : <p class="rf-muted">{t`Reading the deciphered text…`}</p>;
  const startModel = () => {
    draft.set({ upTo });
    askModel(parts);
  };
  const tokens = (Math.ceil(tokensSent(parts) / 100) * 100).toLocaleString();
  return (
    <>
      <p>
        {t`You review the entries before any is stored.`}{' '}
        {revealedChunks < totalChunks &&
          t`Only deciphered text is used: ${revealedChunks} of ${passagesLabel(totalChunks)}.`}
      </p>
      {revealedChunks > MAX_DRAFTED_PASSAGES && (
        <NumberField
          label={t`Start at passage`}
          hint={t`A long text is drafted in rounds. This one takes passages ${first} to ${upTo}.`}
          min={1}
          max={revealedChunks}
          value={first}
          onChange={(number: number) => setFirst(number)}
        />
      )}
      <section class="rf-card rf-stack">
        <h3>{t`From its headings`}</h3>
        <p class="rf-hint">{headings.error ?? headingsHint(fromHeadings?.length)}</p>
        <Button
          variant="primary"
          disabled={!fromHeadings?.length}
          onClick={() => draft.set({ upTo, rows: fromHeadings?.map(toRow) ?? [] })}
        >{t`Draft from headings`}</Button>
      </section>
      <section class="rf-card rf-stack">
        <h3>{t`With your model`}</h3>
        <p class="rf-hint">
          {forModel.error ??
            t`A short entry for each person, place and thing. It takes ${callsLabel(parts.length)} and sends roughly ${tokens} tokens. A call whose answer cannot be read is made once more.`}
        </p>
        <Button disabled={parts.length === 0} onClick={startModel}>{t`Draft with the model`}</Button>
      </section>
    </>
  );
}
