// @vitest-environment jsdom
/** @jsxImportSource preact */
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { useState } from 'preact/hooks';
import { afterEach, expect, test, vi } from 'vitest';
import { Tabs } from '../../../client-extension/ui/controls/tabs';
import { TextDiff } from '../../../client-extension/ui/display/text-diff';
import { LazyView } from '../../../client-extension/ui/slots/lazy-view';

vi.stubGlobal('SillyTavern', { getContext: () => ({ t: String.raw }) });
afterEach(cleanup);

test('arrow keys move through tabs, and wrap round', () => {
  function Example() {
    const [selected, select] = useState('a');
    const tabs = ['a', 'b', 'c'].map((id) => ({ id, label: id }));
    return (
      <Tabs label="Letters" tabs={tabs} selected={selected} onSelect={select}>
        Panel {selected}
      </Tabs>
    );
  }
  render(<Example />);
  const visited = ['ArrowLeft', 'ArrowRight', 'ArrowRight', 'End', 'Home'].map((key) => {
    fireEvent.keyDown(screen.getByRole('tablist'), { key });
    expect(document.activeElement).toBe(screen.getByRole('tab', { selected: true }));
    return document.activeElement?.textContent;
  });
  expect(visited).toEqual(['c', 'a', 'b', 'c', 'a']);
});

test('a panel that fails shows why, in its own place', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const Broken = () => {
    throw new Error('The ink ran out.');
  };
  render(<LazyView view={{ load: async () => Broken }} props={{}} />);
  expect((await screen.findByRole('alert', {}, { timeout: 30_000 })).textContent).toContain('The ink ran out.');
});

test.each([
  [
    'It sails. Shen steers. It shuts.',
    'It sails. Tang steers. It shuts. Mind it.',
    ['Shen steers.', 'Tang steers.', ' Mind it.'],
  ],
  ['渡船出发。沈伯掌舵。入夜即关。', '渡船出发。阿棠掌舵。入夜即关。', ['沈伯掌舵。', '阿棠掌舵。']],
])('a diff by sentence marks only the sentences that changed: %s', (before, after, marked) => {
  const { container } = render(<TextDiff bySentence before={before} after={after} />);
  expect([...container.querySelectorAll('del, ins')].map((part) => part.textContent)).toEqual(marked);
});
