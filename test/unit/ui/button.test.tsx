// @vitest-environment jsdom
/** @jsxImportSource preact */
import { cleanup, fireEvent, render, screen } from '@testing-library/preact';
import { afterEach, expect, test, vi } from 'vitest';
import { showPopup } from '../../../client-extension/host/page/popup';
import { Button } from '../../../client-extension/ui/controls/button';

afterEach(cleanup);

let now = 0;

/** `after` is the time since the click before, in milliseconds. */
function click(label, { after = 100, pointerType = 'mouse', ...init }) {
  now += after;
  const event = new MouseEvent('click', { bubbles: true, cancelable: true, ...init });
  fireEvent(
    screen.getByText(label),
    Object.defineProperties(event, { timeStamp: { value: now }, pointerType: { value: pointerType } }),
  );
}

function buttons(props = {}) {
  const pressed = [];
  for (const label of ['A', 'B'])
    render(
      <Button {...props} onClick={() => pressed.push(label)}>
        {label}
      </Button>,
    );
  return pressed;
}

test('a double click acts once, also when the first click has put another button under the pointer', () => {
  const pressed = buttons();
  for (const [label, detail] of [
    ['A', 1],
    ['A', 2],
    ['A', 3],
    ['A', 1],
    ['B', 2],
  ])
    click(label, { detail });
  expect(pressed).toEqual(['A', 'A']);
});

test('a double tap acts once, and a tap elsewhere or later counts', () => {
  const pressed = buttons();
  const tap = (label, clientX, after) => click(label, { detail: 1, pointerType: 'touch', clientX, after });
  tap('A', 100, 1000);
  tap('A', 105, 150);
  tap('B', 200, 150);
  tap('B', 200, 1000);
  expect(pressed).toEqual(['A', 'B', 'B']);
});

test.each([{ repeatable: true }, { 'aria-pressed': false }, { 'aria-expanded': false }])(
  'with %o every click counts',
  (props) => {
    const pressed = buttons(props);
    for (const detail of [1, 2]) click('A', { detail });
    expect(pressed).toEqual(['A', 'A']);
  },
);

test('a held Enter presses once', () => {
  buttons();
  const reaches = (repeat) => fireEvent.keyDown(screen.getByText('A'), { key: 'Enter', repeat });
  expect([reaches(false), reaches(true)]).toEqual([true, false]);
});

test('a dialog that is fading out takes no more presses', () => {
  class Popup {
    dlg = document.createElement('dialog');
    show = () => new Promise(() => {});
    completeCancelled = () => this.onClosing();
  }
  vi.stubGlobal('SillyTavern', { getContext: () => ({ Popup, POPUP_TYPE: {} }) });
  const button = Object.assign(document.createElement('button'), { onclick: vi.fn(() => popup.close()) });
  const popup = showPopup(button, { label: 'Name', classes: [] });
  button.click();
  button.click();
  expect(button.onclick).toHaveBeenCalledOnce();
});
