// Opening and searching a book of 10,000 entries, in the Books tab and in SillyTavern's own editor, in one browser.
import type { Page } from '@playwright/test';
import { range } from 'lodash-es';
import { newEntry } from '../../shared/lore/entry';
import { toNativeEntry } from '../../shared/lore/native-entry';
import { type Tavern, withTavern } from '../support/browser/tavern';

const ENTRIES = 10_000;
const ROUNDS = 5;
/** A pause in which either side's server finishes storing the book. */
const SETTLE_MS = 3000;
const TARGET = { timesAsFast: 5, searchMs: 100 };
const SYLLABLES = 'an bel cor dun el far gal hol is jor kel lum mar nor os pel quin ros sal tor ul ven wyn yar'.split(
  ' ',
);

/** Each round has a text of its own, so that nothing is served from a cache on either side. */
function entriesFor(round: number) {
  let state = round + 1;
  const draw = (below: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  const word = () => range(2 + draw(2)).reduce((text) => text + SYLLABLES[draw(SYLLABLES.length)], '');
  const words = (count: number) => range(count).map(word);
  return range(ENTRIES).map((uid) =>
    newEntry(
      uid,
      { title_memo: words(2).join(' '), key: words(4), content: words(30 + draw(60)).join(' ') },
      'sillytavern',
    ),
  );
}

/** Milliseconds from an input event or a click until the frame that shows `shown` with this text has been drawn. */
function timeUntilShown(page: Page, act: { on: string; value?: string; event: string }, shown: string, text = '') {
  return page.evaluate(
    async (run) => {
      const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      const isShown = () => document.querySelector(run.shown)?.textContent?.startsWith(run.text);
      const control = document.querySelector(run.act.on) as HTMLInputElement;
      if (isShown()) throw new Error(`${run.shown} was there before the clock started.`);
      const start = performance.now();
      if (run.act.value !== undefined) control.value = run.act.value;
      control.dispatchEvent(new Event(run.act.event, { bubbles: true }));
      await Promise.resolve();
      while (!isShown()) await new Promise((later) => setTimeout(later));
      await frame();
      return performance.now() - start;
    },
    { act, shown, text },
  );
}

async function timeHost({ page, api }: Tavern, name: string, entries: ReturnType<typeof entriesFor>) {
  const data = { entries: Object.fromEntries(entries.map((entry) => [entry.uid, toNativeEntry(entry)])) };
  await api.host('/api/worldinfo/edit', { name, data });
  await page.evaluate(() => SillyTavern.getContext().updateWorldInfoList());
  await page.locator('#WIDrawerIcon').click();
  const value = (await page.locator('#world_editor_select option', { hasText: name }).getAttribute('value')) ?? '';
  await page.waitForTimeout(SETTLE_MS);
  const open = await timeUntilShown(
    page,
    { on: '#world_editor_select', value, event: 'change' },
    '#world_popup_entries_list .world_entry',
  );
  await page.locator('#world_editor_select').selectOption('', { force: true });
  await page.locator('#WIDrawerIcon').click();
  return open;
}

async function timeOurs(tavern: Tavern, name: string, entries: ReturnType<typeof entriesFor>) {
  const { page, api } = tavern;
  const { uuid } = await api.post<{ uuid: string }>('/lorebooks', { name, rules: 'sillytavern', entries });
  await tavern.run('/rf books');
  await page.locator('.rf-book-card', { hasText: name }).waitFor();
  await page.waitForTimeout(SETTLE_MS);
  const open = await timeUntilShown(page, { on: '.rf-book-card', event: 'click' }, '.rf-entry-table tbody tr');

  // The first search of a book is the slowest. Then come a letter in nearly every entry, a word and a miss.
  const searches = [];
  for (const value of [entries[7777]?.title_memo, 'a', 'marnor', 'no such thing']) {
    // Waits first, so that this search runs while the book's check-up does.
    if (value === 'marnor') await page.waitForTimeout(600);
    const words = String(value).split(' ');
    const texts = entries.map(({ title_memo, key, content }) => [title_memo, ...key, content].join('\n'));
    const count = texts.filter((text) => words.every((word) => text.includes(word))).length;
    const expected = count === ENTRIES ? '10,000 entries,' : `${count.toLocaleString('en-US')} of`;
    const act = { on: '.rf-book input[type="search"]', value, event: 'input' };
    searches.push(await timeUntilShown(page, act, '.rf-list-count', expected));
  }
  await api.delete(`/lorebooks/${uuid}`);
  await page.getByRole('button', { name: 'All books' }).last().click();
  await page.getByRole('button', { name: 'Close', exact: true }).click();
  return { open, searches };
}

const median = (times: number[]) => times.toSorted((one, other) => one - other)[Math.floor(times.length / 2)] ?? 0;
const listed = (times: number[]) =>
  `${median(times).toFixed(0)} ms (of ${times.map((time) => time.toFixed(0)).join(', ')})`;
const verdict = (met: boolean) => (met ? 'met' : 'MISSED');

await withTavern({}, async (tavern) => {
  const host: number[] = [];
  const ours: number[] = [];
  const searches: number[] = [];
  for (const round of range(ROUNDS)) {
    const entries = entriesFor(round);
    host.push(await timeHost(tavern, `Native ${round}`, entries));
    const timed = await timeOurs(tavern, `Library ${round}`, entries);
    ours.push(timed.open);
    searches.push(...timed.searches);
  }
  const ratio = median(host) / median(ours);
  const slowest = Math.max(...searches);
  console.log(`Opening ${ENTRIES} entries that the page has not loaded before, from the click to the drawn list:`);
  console.log(`  SillyTavern ${listed(host)}\n  RoleForge   ${listed(ours)}`);
  console.log(
    `  ${ratio.toFixed(1)} times as fast; target ${TARGET.timesAsFast}: ${verdict(ratio >= TARGET.timesAsFast)}`,
  );
  console.log(`Searching them, from the keystroke to the drawn results:\n  RoleForge   ${listed(searches)}`);
  console.log(`  slowest ${slowest.toFixed(0)} ms; target ${TARGET.searchMs}: ${verdict(slowest <= TARGET.searchMs)}`);
});
