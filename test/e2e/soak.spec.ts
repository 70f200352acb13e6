import { countListeners, heapMb } from '../support/browser/heap';
import { nativeBook, playWith, writeBook } from '../support/browser/lore';
import { speedUpPage } from '../support/browser/speed-up';
import { expect, test } from '../support/fixtures';

// A host of its own, as its server is restarted.
test.use({ hostOptions: { config: {} } });

const PLACES = ['mill', 'quay', 'chapel', 'marsh', 'tower'];
const GENERATIONS_IN_A_CHAT = 25;

/** Runs generations in the page, with a swipe every fifth and a deleted exchange every eleventh. */
function playChat({ page }) {
  return page.evaluate(
    async ({ places, count }) => {
      const context = () => SillyTavern.getContext();
      for (let step = 1; step <= count; step++) {
        const last = context().chat.at(-1);
        if (step % 5 === 0) last.swipe_id = last.swipes.length;
        else document.querySelector('#send_textarea').value = `On to the ${places[step % places.length]}.`;
        await context().generate(step % 5 === 0 ? 'swipe' : 'normal');
        if (step % 11 === 0) for (const _ of ['reply', 'message']) await context().deleteLastMessage();
      }
      return context()
        .chat.at(-1)
        .extra.activeLorebookEntries.map(({ world }) => world);
    },
    { places: PLACES, count: GENERATIONS_IN_A_CHAT },
  );
}

test('500 generations with swipes, deletes, chat switches and a restart leave no listener, error or memory behind', async ({
  tavern,
  page,
  api,
}) => {
  test.setTimeout(900_000);
  await speedUpPage(tavern);
  await tavern.setCompletion('text');
  await page.evaluate(() => Object.assign(SillyTavern.getContext().powerUserSettings, { tokenizer: 0 }));
  await tavern.addNativeBook('Weather', nativeBook([{ constant: true, content: 'Rain.' }]));
  const entries = PLACES.map((place) => ({
    key: [place, `/${place}s?/`],
    content: `The ${place}. `.repeat(40),
    sticky: 2,
    cooldown: 1,
  }));
  const uuid = await writeBook(tavern, 'Coast', entries);
  const campaign = await playWith(tavern, [uuid]);

  const playChats = async (count) => {
    for (let chat = 0; chat < count; chat++) {
      await api.put(`/lorebooks/${uuid}/entries/1`, { title_memo: `Edit ${chat}` });
      expect(new Set(await playChat(tavern))).toEqual(new Set(['Weather', 'Coast']));
      await tavern.run('/rf-lore');
      await page.locator('dialog[open] .rf-lore-entry').first().waitFor({ state: 'attached' });
      await page.locator('dialog[open] button[aria-label="Close"]').dispatchEvent('click');
      await page.locator('dialog[open]').waitFor({ state: 'detached' });
      await tavern.newChat();
      await tavern.run(`/rf-campaign ${campaign.name}`);
    }
  };
  await playChats(4);
  const before = { listeners: await countListeners(tavern), heapMb: await heapMb(tavern) };

  await playChats(8);
  expect(tavern.errors).toEqual([]);
  await tavern.host.server.kill();
  await tavern.host.server.boot();
  await playChats(8);

  // The browser itself logs each request that meets a stopped server.
  expect(tavern.errors.filter((error) => !/net::ERR_|Failed to fetch/.test(error))).toEqual([]);
  expect(await countListeners(tavern)).toEqual(before.listeners);
  const grownMb = (await heapMb(tavern)) - before.heapMb;
  console.log(`The heap grew by ${grownMb.toFixed(1)} MB over the last 400 generations.`);
  expect(grownMb).toBeLessThan(8);
});
