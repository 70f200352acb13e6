/** @jsxImportSource preact */
import '../../../support/translation';
import '../../../support/document';
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { range } from 'lodash-es';
import { afterEach, expect, test, vi } from 'vitest';
import { Review } from '../../../../client-extension/features/story/changes/review';
import { routes } from '../../../../shared/contract/routes';
import { aGeneratedEntry, aSource } from '../builders';
import { aCampaignChat } from '../campaign-chat';

vi.mock('../../../../client-extension/host/models/ask-model', () => import('../../../support/fake-ask-model'));
afterEach(cleanup);

test('a long review has one card a subject, and accepts what a search leaves in two writes', async () => {
  const { call, tracker, reply, stored, network } = await aCampaignChat();
  await reply('a');
  const found = (title, content) => ({ kind: 'new', source: aSource('a'), draft: aGeneratedEntry({ title, content }) });
  const proposals = [found('Odrun', 'Odrun rows.'), ...range(20).map((day) => found('Vex', `Vex fled on day ${day}.`))];
  await call(routes.addChanges, { params: { id: tracker.open.value.campaign.id }, body: { proposals } });
  await tracker.refresh();
  render(<Review tracker={tracker} open={tracker.open.value} />);
  expect(screen.getAllByRole('heading').map(({ textContent }) => textContent)).toEqual(['Vex', 'Odrun']);

  fireEvent.input(screen.getByLabelText('Search the review'), { target: { value: 'FLED' } });
  fireEvent.click(screen.getByText('Accept these'));
  await expect
    .poll(async () => (await stored()).changes.map(({ kind, status }) => `${kind} ${status}`))
    .toEqual(['new proposed', 'new applied', ...range(19).map(() => 'amend applied')]);
  expect(network.requests.filter((address) => address.includes('/story/changes/'))).toHaveLength(2);
});
