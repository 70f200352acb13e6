/** @jsxImportSource preact */
import '../../support/document';
import { signal } from '@preact/signals';
import { cleanup, configure, fireEvent, render, screen, within } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { BestOffers, OtherOffers } from '../../../client-extension/features/start/offers';
import { useOffers } from '../../../client-extension/features/start/use-offers';

vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));
vi.mock('../../../client-extension/host/chat/chat', () => ({ openChatKey: () => 'Quay' }));
vi.mock('../../../client-extension/library/campaign-from-chat', () => ({ nativeBooksOfChat: async () => [] }));

configure({ asyncUtilTimeout: 30_000 });
afterEach(() => {
  cleanup();
  vi.useRealTimers();
});

function aSource(title, worth, { on = false, measure = undefined } = {}) {
  const isOn = signal(on);
  const set = (value) => void Object.assign(isOn, { value });
  const choice = { turnOn: 'Turn on', turnOff: 'Turn off', isOn: () => isOn.value, set };
  return { title, icon: '', order: 0, measure: measure ?? (async () => ({ worth, result: 'Measured.', choice })) };
}

function Screen({ app }) {
  const state = useOffers(app, []);
  return (
    <>
      <BestOffers app={app} {...state} />
      <OtherOffers app={app} {...state} />
    </>
  );
}

const show = (...sources) => render(<Screen app={{ slots: { offers: { items: signal(sources) } } }} />);
const cards = () => [...document.querySelectorAll('.rf-offer-cards h4')].map(({ textContent }) => textContent);
const offer = async (name) => within(await screen.findByRole('article', { name }));

test('the three that help most are cards, those still off first, and a card that is taken stays in its place', async () => {
  show(aSource('Taken', 0.9, { on: true }), aSource('Small', 0.1), aSource('Useless', 0), aSource('Large', 0.8));
  fireEvent.click((await offer('Large')).getByText('Turn on'));
  await (await offer('Large')).findByText('Turn off');
  expect(cards()).toEqual(['Large', 'Small', 'Taken']);
  expect((await offer('Useless')).queryByRole('button')).toBeNull();
});

test('what is on and does not help is not offered, but can be turned off and on again', async () => {
  show(aSource('Memory', 0, { on: true }));
  fireEvent.click((await offer('Memory')).getByText('Turn off'));
  await (await offer('Memory')).findByText('Turn on');
  expect(cards()).toEqual([]);
  screen.getByText(/nothing to switch on/);
});

test('an offer that fails says why, and the others are made', async () => {
  show(aSource('Scan', 0, { measure: () => Promise.reject(new Error('The book is gone.')) }), aSource('Memory', 0.5));
  (await offer('Scan')).getByText(/could not be measured. The book is gone/);
  expect(cards()).toEqual(['Memory']);
});

test('a slow offer does not keep back the others, and is stopped when the screen closes', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const measure = vi.fn(() => new Promise(() => {}));
  const { unmount } = show(aSource('Memory', 0.5), aSource('Slow', 0, { measure }));
  await expect.poll(() => measure.mock.calls.length).toBe(1);
  vi.advanceTimersToNextTimer();
  await expect.poll(cards).toEqual(['Memory']);
  screen.getByRole('progressbar');
  unmount();
  expect(measure.mock.calls[0][0].aborted).toBe(true);
});
