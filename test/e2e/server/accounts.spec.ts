import { expect, test } from '../../support/fixtures';
import { addHarbourCampaign, expectHarbourLore, QUESTION } from '../../support/harbour-book';

test.use({ hostOptions: { accounts: ['guest'] } });

test('one account sees nothing of another, in any list, by any id, or among its events', async ({ host, tavern }) => {
  const [owner, guest] = [tavern.api, await host.signIn('guest')];
  const guestEvents = await guest.fetch('GET', '/events');
  const { uuid, worldId } = await addHarbourCampaign(owner);
  const fragment = await owner.post(`/worlds/${worldId}/fragments?filename=Letter.txt`, Buffer.from('The ferry sank.'));
  await owner.delete(`/lorebooks/${uuid}/entries/3`);

  await test.step('the owner plays with the book', async () => {
    await tavern.run('/rf-campaign Harbour');
    expectHarbourLore(await tavern.say(QUESTION));
  });

  await test.step('the guest’s lists are empty', async () => {
    for (const route of ['/lorebooks', '/worlds', '/campaigns', '/trash', '/entries/search?query=ferry']) {
      const [forOwner, forGuest] = [await owner.get(route), await guest.get(route)];
      expect(JSON.stringify(forOwner), route).toContain('Harbour');
      expect(JSON.stringify(forGuest), route).not.toContain('Harbour');
    }
  });

  await test.step('the owner’s ids mean nothing to the guest', async () => {
    for (const route of [`/lorebooks/${uuid}`, `/worlds/${worldId}`, `/fragments/${fragment.id}`]) {
      for (const method of ['GET', 'DELETE']) expect((await guest.fetch(method, route)).status, route).toBe(404);
      expect((await owner.fetch('GET', route)).status, route).toBe(200);
    }
  });

  await test.step('the guest gets events of their own book only', async () => {
    const own = await guest.post('/lorebooks', { name: 'Mine' });
    let received = '';
    for await (const text of guestEvents.body.pipeThrough(new TextDecoderStream())) {
      received += text;
      if (received.includes(own.uuid)) break;
    }
    expect(received).toContain(own.uuid);
    expect(received).not.toContain(uuid);
  });
});
