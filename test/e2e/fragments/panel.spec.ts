import { encodeWav } from '../../../client-extension/host/models/wav';
import { asPassages } from '../../support/as-passages';
import { expectAccessible } from '../../support/browser/dialogs';
import { FragmentPanel } from '../../support/browser/fragment-panel';
import { test as base, expect } from '../../support/fixtures';
import { aPdf, PDF_PASSWORD } from '../../unit/fragments/extract/documents';

const test = base.extend<{ panel: FragmentPanel }>({
  panel: async ({ tavern }, use) => {
    const panel = await FragmentPanel.open(tavern);
    await use(panel);
    await panel.close();
  },
});

const LEDGER = [
  'The ferry Marigold sank off Gullhaven in the autumn gale.',
  'Her captain, Oswin Thrale, was paid in silver by the Salt Guild.',
  'Nobody dared to dive for the bronze bell.',
  'A lighthouse keeper named Petronel saw the lanterns go dark.',
  'She wrote to the magistrate twice.',
  'The magistrate burned both letters.',
  'The cargo was quicksilver from Zarnoth.',
  'It lies beneath the chapel of Ixmere.',
  'The key hangs round the neck of Quorrin.',
];
const aFile = (name, mimeType, content) => ({ name, mimeType, buffer: Buffer.from(content) });
const aPdfFile = (name, bytes) => aFile(name, 'application/pdf', bytes);

test('a note is sealed, deciphered turn by turn, resealed and deleted', async ({ tavern, panel, api }) => {
  await panel.press('Write a note');
  await panel.press('Seal', panel.dialog);
  await expect(panel.dialog.getByRole('alert')).toContainText(/empty|no text/i);
  await panel.dialog.getByLabel('Title').fill('Ledger');
  await panel.dialog.getByLabel('Text').fill(asPassages(LEDGER));
  await panel.press('Seal', panel.dialog);
  const card = panel.card('Ledger');
  await expect(card).toContainText(/sealed.*0 of 9 passages · 3 reveals to go/);

  // The test host has SillyTavern's Reduced Motion setting on.
  await tavern.page.evaluate(() => document.body.classList.remove('reduced-motion'));
  // The clicks of a double click carry their own times, so the second is 120 ms late and yet follows the whole turn.
  const decipher = card.getByRole('button', { name: 'Decipher', exact: true });
  const devTools = await tavern.page.context().newCDPSession(tavern.page);
  const firstClickAt = Date.now() / 1000;
  const click = async (clickCount, timestamp) => {
    await decipher.click({ trial: true });
    const { x, y, width, height } = await decipher.boundingBox();
    const mouse = { x: x + width / 2, y: y + height / 2, button: 'left', clickCount, timestamp };
    for (const type of ['mousePressed', 'mouseReleased']) {
      await devTools.send('Input.dispatchMouseEvent', { type, ...mouse });
    }
  };
  await click(1, firstClickAt);
  await expect(card).toContainText('3 of 9');
  await click(2, firstClickAt + 0.12);
  await expect(card).toContainText(/speculative.*3 of 9 passages · 2 reveals to go/);
  await expect(card.locator('.rf-discovery')).toContainText(LEDGER[2]);
  await expect(card.locator('.rf-revealed-word').first()).toHaveCSS('animation-name', 'rf-reveal');

  await tavern.page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await tavern.run('/rf-decipher ledg')).toContain(LEDGER[3]);
  await expect(card).toContainText(/partial.*6 of 9.*Petronel/);
  await expect(card.locator('.rf-revealed-word')).toHaveCount(0);
  await expectAccessible(tavern, '.rf-side-panel');
  await tavern.page.emulateMedia({ reducedMotion: null });
  await tavern.page.evaluate(() => document.body.classList.add('reduced-motion'));

  const [{ id }] = await api.get(`/worlds/${panel.worldId}/fragments`);
  await api.post('/decipher-fragment', { fragmentId: id, campaignId: panel.campaignId });
  await expect(card).toContainText(/confirmed.*All 9 passages open/);

  await panel.manage('Ledger', 'Reseal');
  await expect(card).toContainText(/sealed.*0 of 9/);
  await expect(panel.root).not.toContainText('Petronel');
  await panel.manage('Ledger', 'Delete');
  await expect(panel.root).toContainText('Nothing to decipher yet');
});

test('a file that cannot be read names its cause, and leaves nothing stored', async ({ panel, api, page }) => {
  const whole = aPdf(['The ferry left at dawn.']);
  await panel.addFiles(
    aPdfFile('scan.pdf', aPdf([])),
    aPdfFile('locked.pdf', aPdf(['Secret.'], PDF_PASSWORD)),
    aPdfFile('half.pdf', whole.slice(0, whole.length / 2)),
    aFile('blank.txt', 'text/plain', ''),
  );
  await expect(panel.root.getByRole('alert')).toHaveText([/scanned/, /encrypted/, /cut off/, /empty/]);
  expect(await api.get(`/worlds/${panel.worldId}/fragments`)).toEqual([]);

  await panel.press('Type it myself');
  await panel.dialog.getByLabel('What it says').fill('A chart of the northern shoals.');
  await panel.press('Seal', panel.dialog);
  await expect(panel.card('scan')).toContainText('1 reveal to go');

  // A server that cannot run pdf.js leaves the reading to the page.
  const error = { code: 'needs-text', message: 'This server cannot read PDFs.' };
  await page.route(/\/fragments\?filename=/, (route) => route.fulfill({ status: 422, json: { error } }));
  await panel.addFiles(aPdfFile('log.pdf', whole), aPdfFile('vault.pdf', aPdf(['Secret.'], PDF_PASSWORD)));
  await expect(panel.root.getByRole('alert').last()).toHaveText(/vault.*encrypted/);
  await panel.press('Decipher', panel.card('log'));
  await expect(panel.card('log')).toContainText('The ferry left at dawn.');
});

test('an image or a recording goes to a service only once the user agrees', async ({ panel, page, model }) => {
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } });
  model.reply = 'A heron stands in the reeds.';
  await panel.addFiles(aFile('heron.png', 'image/png', picture));
  await expect(panel.dialog).toContainText('will be sent to your chat connection');
  expect(model.requests).toEqual([]);
  await panel.press('Send', panel.dialog);
  await expect(panel.card('heron').getByRole('img', { name: 'Image' })).toBeVisible();
  expect(model.requests[0].raw).toContain('data:image/jpeg;base64');
  await expect(page.locator('body')).not.toContainText('reeds');
  await panel.press('Decipher', panel.card('heron'));
  await panel.press('Read', panel.card('heron'));
  await expect(panel.dialog.getByRole('img', { name: 'heron' })).toHaveJSProperty('naturalWidth', 40);
  await panel.press('Close', panel.dialog);

  const recording = aFile('voice.wav', 'audio/wav', await encodeWav(new Float32Array(8000)).arrayBuffer());
  await panel.addFiles(recording);
  await expect(panel.dialog).toContainText(`KoboldCpp (${model.url})`);
  await panel.press('Send', panel.dialog);
  await panel.press('Decipher', panel.card('voice'));
  await expect(panel.card('voice')).toContainText(model.transcript);

  model.held = new Promise(() => {});
  await panel.addFiles(
    aFile('slow.wav', 'audio/wav', await encodeWav(new Float32Array(9000)).arrayBuffer()),
    aFile('after.txt', 'text/plain', 'It comes next.'),
  );
  await panel.press('Send', panel.dialog);
  await panel.press('Cancel slow.wav');
  await expect(panel.root.getByRole('article')).toHaveText([/^after/, /^voice/, /^heron/]);
});

test('the Lorekeeper cites what is open, and needs no model to say what is not', async ({ tavern, panel, model }) => {
  await panel.seal('Ledger', LEDGER);
  await expect(await panel.ask('Who sank the Marigold?')).toContainText('I sense something, but cannot read it yet.');
  expect(model.requests).toEqual([]);

  await tavern.run('/rf-decipher quiet=true Ledger');
  model.reply = 'Perhaps the Salt Guild [1].';
  const exchange = await panel.ask('Who paid Oswin Thrale?');
  await expect(exchange).toContainText('Perhaps the Salt Guild');
  expect(model.requests[0].text).toContain('Your knowledge of Ledger is speculative');
  await exchange.getByRole('button', { name: 'Ledger (speculative, 33%)' }).click();
  await expect(panel.dialog.locator('[aria-current]')).toContainText(LEDGER[1]);
  await panel.press('Close', panel.dialog);

  model.status = 500;
  await expect(await panel.ask('Where is the bronze bell?')).toContainText(LEDGER[2]);
  await expect(panel.root.getByRole('alert')).toContainText('could not be asked');
  model.status = 200;
  model.reply = 'Under the sea [1].';
  await panel.press('Ask again');
  await expect(panel.root.locator('.rf-exchange')).toHaveText([/I sense/, /Salt Guild/, /Under the sea/]);
  await expectAccessible(tavern, '.rf-side-panel');

  await tavern.call('/script.js', 'setOnlineStatus', 'no_connection');
  const asked = model.requests.length;
  expect(await tavern.run('/rf-ask What sank off Gullhaven?')).toContain(`(speculative, 33%)\n${LEDGER[0]}`);
  await expect(panel.root.locator('.rf-exchange').last()).toContainText(/No model is connected.*Marigold/);
  expect(model.requests).toHaveLength(asked);
  await tavern.call('/script.js', 'setOnlineStatus', 'Valid');
});

test('open passages enter the story, and replies earn turns that swipes do not', async ({ tavern, panel, page }) => {
  await panel.seal('Ledger', LEDGER);
  const searches = [];
  const watch = (request) => request.url().includes('/lore/search') && searches.push(request);
  page.on('request', watch);
  await panel.press('Unlimited reveals');
  await panel.dialog.getByRole('switch', { name: 'Earn reveals by playing' }).click();
  await panel.dialog.getByLabel('Replies that earn a reveal').fill('2');
  await expect(panel.dialog).toContainText('2 more replies earn a reveal.');
  await panel.press('Close', panel.dialog);
  const decipher = panel.card('Ledger').getByRole('button', { name: 'Decipher', exact: true });
  await expect(decipher).toBeDisabled();

  await tavern.say('Who was Oswin Thrale?');
  await tavern.swipe();
  await tavern.regenerate();
  await expect(panel.card('Ledger')).toContainText('The next reply earns a reveal.');
  await tavern.say('Go on.');
  await expect(panel.root.getByRole('button', { name: '1 reveal' })).toBeVisible();
  page.off('request', watch);
  expect(searches).toEqual([]);
  await decipher.click();
  await expect(panel.root.getByRole('button', { name: '0 reveals' })).toBeVisible();

  const { text } = await tavern.say('I ask about Oswin Thrale and the Salt Guild.');
  expect(text).toContain(`Ledger (speculative, 33%). Little of it is understood: treat it as rumour.]\n${LEDGER[1]}`);
  await tavern.run('/rf-lore');
  await expect(panel.dialog).toContainText('Ledger (speculative, 33%)');
  await panel.press('Close', panel.dialog);

  await panel.press('0 reveals');
  await panel.press('Undo', panel.dialog);
  await expect(panel.dialog).toContainText('You have 1 reveal.');
  await expect(panel.card('Ledger')).toContainText('0 of 9');
});

test('the map grows with each turn, and can be moved, listed and enriched', async ({ tavern, panel, page, model }) => {
  await panel.seal('Ledger', LEDGER);
  await tavern.setScreen('phone');
  await panel.showTab('Lore map');
  const nodes = panel.root.locator('.rf-map-node');
  await expect(nodes).toHaveClass([/rf-map-sealed/]);
  await nodes.locator('.rf-map-body').tap({ force: true });
  await panel.press('Decipher');
  await expect(nodes.filter({ hasText: 'Gullhaven' })).toBeVisible();
  await panel.press('Close the details');

  const centreOf = async (label) => {
    const { x, y, width, height } = await nodes.filter({ hasText: label }).locator('.rf-map-body').boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const span = async () => {
    const [from, to] = [await centreOf('Ledger'), await centreOf('Gullhaven')];
    return Math.hypot(from.x - to.x, from.y - to.y);
  };
  const devTools = await page.context().newCDPSession(page);
  const swipe = async (...steps) => {
    for (const [step, xs] of [...steps, []].entries()) {
      const type = step === 0 ? 'touchStart' : xs.length > 0 ? 'touchMove' : 'touchEnd';
      await devTools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 450, id })) });
    }
  };
  await expect(nodes.filter({ hasText: 'Ledger' })).not.toHaveClass(/selected/);
  const before = { span: await span(), ...(await centreOf('Ledger')) };
  await swipe([100], [130], [160]);
  await expect.poll(async () => (await centreOf('Ledger')).x - before.x).toBeCloseTo(60, -1);
  await swipe([150, 230], [130, 250], [110, 270]);
  await expect.poll(async () => (await span()) / before.span).toBeCloseTo(2, 0);

  const relations = [{ from: 'Salt Guild', to: 'Oswin Thrale', label: 'pays' }];
  model.reply = JSON.stringify({ entities: [{ name: 'Salt Guild', type: 'group' }], relations });
  await panel.press('Find more connections');
  expect(model.requests).toEqual([]);
  await panel.press('Start', panel.dialog);
  await expect.poll(async () => (await tavern.toasts('success')).join()).toContain('New names: 0. New relations: 1.');
  await panel.press('List view');
  await panel.root.getByLabel('Search the map').fill('salt');
  await page.keyboard.press('Enter');
  await panel.root.getByRole('button', { name: 'pays → Oswin Thrale' }).press('Enter');
  await expect(panel.root.getByRole('button', { name: /^Oswin Thrale/, expanded: true })).toBeFocused();
  await expectAccessible(tavern, '.rf-side-panel');
  await panel.press('List view');
});

test("a linked entry shows its fragment's progress and button in its form and its row", async ({ tavern, panel }) => {
  const { api, page } = tavern;
  await panel.seal('Ledger', LEDGER);
  const { uuid } = await api.post('/lorebooks', { name: 'Harbour' });
  await api.post(`/lorebooks/${uuid}/entries`, { title_memo: 'The ferry', key: ['ferry'], content: 'It sank.' });
  await api.patch(`/worlds/${panel.worldId}/lorebooks`, { add: [uuid] });
  await panel.showTab('Lore map');
  await panel.root.getByLabel('Search the map').fill('the ferry');
  await expect(panel.root).toContainText('Found: 1');
  await page.keyboard.press('Enter');
  await panel.press('Open the entry');

  await panel.dialog.getByLabel('Link a fragment').selectOption('Ledger');
  await panel.press('Decipher', panel.dialog.getByRole('article'));
  await expect(panel.dialog.getByRole('article')).toContainText('3 of 9');
  await expect(page.locator('.rf-fragment-mark')).toHaveText('speculative');
  await panel.press('Decipher Ledger', panel.dialog);
  await expect(page.getByRole('dialog', { name: 'Ledger' })).toContainText(LEDGER[5]);
});

test('sealed words reach no page, response, embedding or prompt, and markup stays text', async ({
  tavern,
  panel,
  page,
  model,
}) => {
  const responses = [];
  const keep = (response) => response.url().includes('/events') || responses.push(response.text().catch(() => ''));
  page.on('response', keep);
  await panel.setEmbeddings(true);
  const markup = '<img src=x onerror="document.title=1"> {{setvar::leak::1}} {{user}} <b>Marigold</b>';
  const sealedWords = /Zarnoth|Ixmere|Quorrin|Petronel/i;
  const dropped = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], '{{char}} <i>log.txt'));
      return transfer;
    },
    asPassages([`The ferry ${markup} sank.`, ...LEDGER.slice(1)]),
  );
  await panel.root.getByRole('tabpanel').last().dispatchEvent('drop', { dataTransfer: dropped });
  const card = panel.card('{{char}} <i>log');
  await expect(card).toContainText('0 of 9');
  expect(model.embedded).toEqual([]);

  model.status = 500;
  await panel.press('Decipher', card);
  await expect(card).toContainText(markup);
  await expect(panel.root).toContainText('No reveal was lost');
  model.status = 200;
  await panel.press('Try again');
  await expect.poll(() => model.embedded.length).toBe(3);

  const pages = [];
  // Only the embeddings can tie this word to the bell.
  model.embed = (
    (usual) => (text) =>
      usual(text === 'chime' ? asPassages([LEDGER[2]]) : text)
  )(model.embed);
  await panel.root.getByRole('searchbox').fill('chime');
  await expect(panel.root.locator('.rf-quoted').first()).toContainText(LEDGER[2]);
  pages.push(await page.content());
  model.reply = `${markup} [1]`;
  await expect(await panel.ask(`What of the cargo, the chapel and the ferry? ${markup}`)).toContainText(`${markup} 1`);
  pages.push(await page.content());
  await panel.showTab('Lore map');
  await expect(panel.root.locator('.rf-map-name').first()).toBeAttached();
  pages.push(await page.content());
  model.reply = 'The night goes on.';
  const story = await tavern.say('The ferry Marigold sank with her cargo of quicksilver, under the chapel.');
  page.off('response', keep);

  expect(story.text.replaceAll('\u200b', '')).toContain(markup);
  expect(await tavern.run('/getvar leak')).toBe('');
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  const seen = [
    ...pages,
    ...(await Promise.all(responses)),
    ...model.embedded,
    ...model.requests.map(({ raw }) => raw),
  ];
  expect(seen.filter((text) => sealedWords.test(text))).toEqual([]);
  // The same watch does see a word once it is open.
  expect(await tavern.run('/rf-decipher log')).toMatch(sealedWords);
  await expect.poll(() => model.embedded.join()).toMatch(sealedWords);
});
