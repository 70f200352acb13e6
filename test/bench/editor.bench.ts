// Opening and searching a book of 10,000 entries, under Edit books and in SillyTavern's own editor, in one browser.
// `ROUNDS=1` makes a short run.
import { expect, type Page } from '@playwright/test';
import { lowerCase, range } from 'lodash-es';
import { newEntry } from '../../shared/lore/entry';
import { toNativeEntry } from '../../shared/lore/native-entry';
import { type Tavern, withTavern } from '../support/browser/tavern';

const ENTRIES = 10_000;
const ROUNDS = Number(process.env.ROUNDS ?? 5);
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

type Entries = ReturnType<typeof entriesFor>;

/** Runs `work` while a World Info file of these entries exists. The page has not read it. */
async function withFile<Result>(tavern: Tavern, name: string, entries: Entries, work: () => Promise<Result>) {
  const { page, api } = tavern;
  const data = { entries: Object.fromEntries(entries.map((entry) => [entry.uid, toNativeEntry(entry)])) };
  await api.host('/api/worldinfo/edit', { name, data });
  await page.evaluate(() => SillyTavern.getContext().updateWorldInfoList());
  const result = await work();
  await tavern.call('/scripts/world-info.js', 'deleteWorldInfo', name);
  await page.evaluate(() => SillyTavern.getContext().updateWorldInfoList());
  return result;
}

async function timeHost({ page }: Tavern, name: string) {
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

function countWith(entries: Entries, query: string): number {
  const words = query.split(' ');
  const texts = entries.map(({ title_memo, key, content }) => [title_memo, ...key, content].join('\n'));
  return texts.filter((text) => words.every((word) => text.includes(word))).length;
}

/** Opens the only book that there is, searches it, and then searches every book. */
async function timeOurs(tavern: Tavern, name: string, entries: Entries) {
  const { page } = tavern;
  // The list reads a file once its card is on screen. Without that, opening includes the read, as after a quick tap.
  await page.evaluate(() => Object.assign(IntersectionObserver.prototype, { observe() {} }));
  await tavern.run('/rf books');
  await page.locator('.rf-book-card', { hasText: name }).waitFor();
  await expect(page.locator('.rf-book-card')).toHaveCount(1);
  await page.waitForTimeout(SETTLE_MS);
  const open = await timeUntilShown(page, { on: '.rf-book-card', event: 'click' }, '.rf-entry-table tbody tr');

  // The first search of a book is the slowest. Then come a letter in nearly every entry, a word and a miss.
  const title = String(entries[7777]?.title_memo);
  const inBook = [];
  for (const value of [title, 'a', 'marnor', 'no such thing']) {
    // Waits first, so that this search runs while the book's check-up does.
    if (value === 'marnor') await page.waitForTimeout(600);
    const count = countWith(entries, value);
    const expected = count === ENTRIES ? '10,000 entries ·' : `${count.toLocaleString('en-US')} of`;
    const act = { on: '.rf-book input[type="search"]', value, event: 'input' };
    inBook.push(await timeUntilShown(page, act, '.rf-list-count', expected));
  }

  await page.getByRole('button', { name: 'All books' }).last().click();
  await page.locator('.rf-book-card').waitFor();
  const acrossBooks = [];
  // Misses stand between the hits, since two searches with over 100 hits would show the same summary.
  for (const value of [title, 'no such thing', 'a', 'not there', 'marnor']) {
    const count = countWith(entries, value);
    const expected = count > 100 ? 'The first 100' : count > 0 ? `${count} entr` : 'No entry';
    const act = { on: '.rf-book-list input[type="search"]', value, event: 'input' };
    acrossBooks.push(await timeUntilShown(page, act, '.rf-book-list p[role="status"]', expected));
  }
  await page.getByRole('searchbox', { name: 'Search every book' }).clear();
  await page.getByRole('button', { name: 'Close', exact: true }).click();
  return { open, inBook, acrossBooks };
}

async function timeRound(tavern: Tavern, round: number) {
  const { api } = tavern;
  const entries = entriesFor(round);
  const [shown, unread] = [`Shown ${round}`, `Unread ${round}`];
  const { host, afterHost } = await withFile(tavern, shown, entries, async () => ({
    host: await timeHost(tavern, shown),
    afterHost: await timeOurs(tavern, shown, entries),
  }));
  const native = await withFile(tavern, unread, entries, () => timeOurs(tavern, unread, entries));

  const name = `Library ${round}`;
  const { uuid } = await api.post<{ uuid: string }>('/lorebooks', { name, rules: 'sillytavern', entries });
  const library = await timeOurs(tavern, name, entries);
  await api.delete(`/lorebooks/${uuid}`);
  return { host, afterHost, native, library };
}

const median = (times: number[]) => times.toSorted((one, other) => one - other)[Math.floor(times.length / 2)] ?? 0;
const listed = (times: number[]) =>
  `${median(times).toFixed(0)} ms (of ${times.map((time) => time.toFixed(0)).join(', ')})`;
const verdict = (met: boolean) => (met ? 'met' : 'MISSED');

await withTavern({}, async (tavern) => {
  const rounds = [];
  for (const round of range(ROUNDS)) rounds.push(await timeRound(tavern, round));
  const host = rounds.map((round) => round.host);
  const ours = rounds.map(({ library }) => library.open);
  const ratio = median(host) / median(ours);
  console.log(`Opening ${ENTRIES} entries that the page has not loaded before, from the click to the drawn list:`);
  console.log(`  SillyTavern ${listed(host)}\n  RoleForge   ${listed(ours)}`);
  console.log(
    `  ${ratio.toFixed(1)} times as fast; target ${TARGET.timesAsFast}: ${verdict(ratio >= TARGET.timesAsFast)}`,
  );
  console.log(`  SillyTavern's book in RoleForge: ${listed(rounds.map(({ native }) => native.open))}`);
  console.log(`  The same, once its own editor has shown it: ${listed(rounds.map(({ afterHost }) => afterHost.open))}`);
  console.log('Searching them, from the keystroke to the drawn results:');
  for (const kind of ['library', 'native']) {
    for (const where of ['inBook', 'acrossBooks']) {
      const times = rounds.flatMap((round) => round[kind][where]);
      const slowest = Math.max(...times);
      console.log(`  ${kind}, ${lowerCase(where)}: ${listed(times)}`);
      console.log(
        `    slowest ${slowest.toFixed(0)} ms; target ${TARGET.searchMs}: ${verdict(slowest <= TARGET.searchMs)}`,
      );
    }
  }
});
