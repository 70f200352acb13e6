import { isEmpty, isEqual } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import type { Condition, PacedFragment, Unlock } from '../../../../shared/fragments/conditions/conditions';
import { MAX_CONDITIONS, MAX_HINT_LENGTH } from '../../../../shared/fragments/conditions/schema';
import { queries } from '../../../backend/queries/definitions';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { SelectField, TextField } from '../../../ui/controls/fields';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { DraftNotice } from '../../../ui/drafts/draft-notice';
import { useFormDraft } from '../../../ui/drafts/use-form-draft';
import { useQuery } from '../../../ui/hooks/use-query';
import { useTask } from '../../../ui/hooks/use-task';
import type { FragmentStore } from '../fragment-store';
import { EntrySearch, useEntryChoices } from '../manage/entry-search';
import { ConditionRow } from './condition-row';
import { KnownToField } from './known-to-field';
import './conditions.css';

const NO_UNLOCK = { until: 'available', needs: 'all', conditions: [], hint: '' } as const;

const STARTS = [
  { value: 'available', label: t`Ready to decipher` },
  { value: 'locked', label: t`Locked: listed, but cannot be deciphered` },
  { value: 'hidden', label: t`Hidden: shown nowhere` },
] as const;

const NEEDS = [
  { value: 'all', label: t`All of these hold` },
  { value: 'any', label: t`Any of these holds` },
] as const;

/** Edits and saves a fragment's conditions. It names hidden fragments, so it belongs behind a spoiler warning. */
export function ConditionsForm({ store, fragmentId }: { store: FragmentStore; fragmentId: number }) {
  const { value: fragments, error } = useQuery(store.app.backend, queries.conditions(store.scope));
  const fragment = fragments?.find(({ id }) => id === fragmentId);
  if (!fragments || !fragment) return <ErrorNotice error={error} />;
  const others = fragments.filter((other) => other !== fragment);
  return <LoadedForm key={fragmentId} store={store} fragment={fragment} others={others} />;
}

interface Props {
  readonly store: FragmentStore;
  readonly fragment: PacedFragment;
  readonly others: readonly PacedFragment[];
}

interface Values extends Omit<Unlock, 'until'>, Pick<PacedFragment, 'knownTo'> {
  readonly until: PacedFragment['state'];
}

function LoadedForm({ store, fragment, others }: Props) {
  const { id, unlock, knownTo } = fragment;
  const draft = useFormDraft<Values>(`fragment-conditions:${id}`, { ...(unlock ?? NO_UNLOCK), knownTo });
  const { until, needs, conditions, hint } = draft.values;
  const task = useTask();
  const isIncomplete = until !== 'available' && conditions.length === 0;
  const save = (event: Event) => {
    event.preventDefault();
    const body = {
      knownTo: draft.values.knownTo,
      unlock: until === 'available' ? null : { until, needs, conditions, hint },
    };
    const request = { ...store.scopeRequest, params: { id }, body };
    void task.run(() => store.app.backend.call(routes.setConditions, request).then(draft.markSaved));
  };
  return (
    <form class="rf-stack" aria-label={t`Conditions`} onSubmit={save}>
      <DraftNotice draft={draft} />
      {fragment.unreachable && (
        <Notice tone="warning">
          {t`No player can unlock this. What it waits for cannot happen first: look for fragments that wait for each other, or for an entry that itself waits for a fragment.`}
        </Notice>
      )}
      <SelectField label={t`At the start it is`} options={STARTS} {...draft.bind('until')} />
      {until !== 'available' && (
        <>
          {conditions.length > 1 && <SelectField label={t`It unlocks when`} options={NEEDS} {...draft.bind('needs')} />}
          <ConditionList store={store} fragment={fragment} others={others} {...draft.bind('conditions')} />
        </>
      )}
      {until === 'locked' && (
        <TextField
          label={t`Hint for the player`}
          hint={t`Without one, its card says what it waits for, but names no entry and nothing hidden.`}
          maxLength={MAX_HINT_LENGTH}
          {...draft.bind('hint')}
        />
      )}
      <KnownToField {...draft.bind('knownTo')} />
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <span class="rf-hint rf-grow" role="status">
          {isIncomplete && t`Add something for it to wait for.`}
          {unlock && isEmpty(draft.edits) && stateWords(fragment.state)}
        </span>
        <Button type="submit" variant="primary" busy={task.busy} disabled={isIncomplete || isEmpty(draft.edits)}>
          {t`Save conditions`}
        </Button>
      </div>
    </form>
  );
}

function stateWords(state: PacedFragment['state']): string {
  return {
    available: t`In your play it is unlocked.`,
    locked: t`In your play it is locked.`,
    hidden: t`In your play it is hidden.`,
  }[state];
}

function ConditionList(props: Props & { value: readonly Condition[]; onChange(value: readonly Condition[]): void }) {
  const { store, fragment, others, value: conditions, onChange } = props;
  const choices = useEntryChoices(store, true);
  const deleted = fragment.deletedTargets.map((at) => fragment.unlock?.conditions[at]);
  const add = (condition: Condition) => onChange([...conditions, condition]);
  const earlier = others.findLast(({ id }) => id < fragment.id) ?? others[0];
  return (
    <>
      <ul class="rf-list">
        {conditions.map((condition, at) => (
          <ConditionRow
            key={at}
            condition={condition}
            fragments={others}
            entries={choices.value}
            isDeleted={deleted.some((one) => isEqual(one, condition))}
            onChange={(changed) => onChange(conditions.with(at, changed))}
            onRemove={() => onChange(conditions.toSpliced(at, 1))}
          />
        ))}
      </ul>
      {conditions.length < MAX_CONDITIONS && (
        <>
          {earlier && (
            <div class="rf-row">
              <Button icon="fa-plus" onClick={() => add({ kind: 'deciphered', fragmentId: earlier.id, percent: 100 })}>
                {t`Wait for a fragment`}
              </Button>
            </div>
          )}
          <EntrySearch
            label={t`Wait for an entry`}
            hint={t`It counts once the entry has been in a reply's prompt, and while that reply is in the story.`}
            icon="fa-plus"
            choices={choices}
            onChoose={(entry) => add({ kind: 'fired', ...entry })}
          />
        </>
      )}
    </>
  );
}
