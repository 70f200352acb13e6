/** @jsxImportSource preact */
import '../../support/translation';
import '../../support/document';
import { cleanup, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { PreviewView } from '../../../client-extension/features/record/preview-view';
import { FakeHost } from '../generation/fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

afterEach(cleanup);

test('the preview has the forced entries and the recap, and what the settings will leave out', async () => {
  const host = new FakeHost([
    { title_memo: 'Ferry', key: ['ferry'] },
    { title_memo: 'Tides', constant: true, insertion_position: 'Top of AN' },
  ]).start();
  Object.assign(host.chatMetadata, { note_interval: 0 });
  host.library.campaign.value = { id: 1 };
  const recap = { kind: 'recap', label: 'Recap of 1 scene', text: 'They crossed.', position: 'After Char Defs' };
  host.generation.contribute({ name: 'Story', additions: () => [recap] }, new AbortController().signal);
  await host.generation.force('ferry');

  render(
    <PreviewView
      generation={host.generation}
      books={await host.generation.activeBooks()}
      actions={{ additionViews: [] }}
    />,
  );

  const around = async (text, selector) =>
    (await screen.findByText(text, {}, { timeout: 30_000 })).closest(selector).textContent;
  expect(await around('Ferry', 'li')).toContain('Forced with /rf-force');
  expect(await around('Also in the prompt', 'section')).toContain('Recap of 1 scene');
  expect(await around('Not in the prompt', 'section')).toMatch(/Tides.*Author's Note, which was off/);
  expect(await host.say('Hello.')).toContain(0);
});
