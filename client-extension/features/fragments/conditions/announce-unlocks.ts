import { differenceBy, intersectionBy } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import { translatedList } from '../../../../shared/errors/message';
import { linkKey } from '../../../../shared/fragments/conditions/conditions';
import { withoutWaitingEntries } from '../../../../shared/fragments/conditions/waiting-entries';
import type { Fragment } from '../../../../shared/fragments/fragment';
import { entryTitle } from '../../../../shared/lore/entry';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import type { FragmentStore } from '../fragment-store';
import { openPanel } from '../panel/open-panel';
import { showFragment } from '../panel/panel-state';
import { booksOf, entriesOf } from '../scope-entries';

type Fragments = readonly Fragment[];

function announceFragments(store: FragmentStore, before: Fragments, now: Fragments): void {
  const earlier = new Map(before.map((fragment) => [fragment.id, fragment]));
  for (const { id, title, isUnlocked, lock } of now) {
    const old = earlier.get(id);
    const show = () => {
      showFragment(id);
      openPanel(store);
    };
    if (isUnlocked && old?.lock) notify('success', t`“${title}” is unlocked. You can decipher it now.`, show);
    else if (isUnlocked && !old) notify('success', t`You have found a fragment: “${title}”.`, show);
    else if (lock && old?.revealedChunks) notify('info', t`“${title}” is locked again. Its progress is kept.`, show);
  }
}

/** A fragment also leaves the list when it is deleted, so the core is asked which of them are hidden. */
async function announceHidden(store: FragmentStore, before: Fragments, now: Fragments): Promise<void> {
  const gone = differenceBy(before, now, 'id').filter(({ isUnlocked }) => isUnlocked);
  if (gone.length === 0) return;
  const all = await store.app.backend.call(routes.listConditions, store.scopeRequest);
  const hidden = all.filter(({ state }) => state === 'hidden');
  for (const { title } of intersectionBy(gone, hidden, 'id'))
    notify('info', t`“${title}” is hidden until you find it again. Its progress is kept.`);
}

async function announceEntries(store: FragmentStore, before: Fragments, now: Fragments): Promise<void> {
  const percents = new Map(before.map(({ id, percent }) => [id, percent]));
  const advanced = new Set(
    now.flatMap(({ id, entry, percent }) => (entry && percent > (percents.get(id) ?? 0) ? entry.bookUuid : [])),
  );
  const entries = await entriesOf(
    store,
    booksOf(store).filter(({ uuid }) => advanced.has(uuid)),
  );
  const freed = differenceBy(withoutWaitingEntries(entries, now), withoutWaitingEntries(entries, before), linkKey);
  if (freed.length > 0)
    notify('success', t`New lore can now enter the story: ${translatedList(freed.map(entryTitle))}.`);
}

/** Tells the player of each fragment and entry that becomes available or is taken back, whatever turn, reply or edit caused it. */
export function announceUnlocks(store: FragmentStore, until: AbortSignal): void {
  let before: Fragments | undefined;
  const stop = store.fragments.subscribe((now) => {
    if (before && now) {
      announceFragments(store, before, now);
      announceHidden(store, before, now).catch(console.warn);
      // A book that does not load is reported by the next generation.
      announceEntries(store, before, now).catch(console.warn);
    }
    before = now ?? before;
  });
  until.addEventListener('abort', stop);
}
