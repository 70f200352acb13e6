// @vitest-environment jsdom
import { beforeEach, expect, test } from 'vitest';
import { hasLostFocus, keepFocusIn } from '../../../client-extension/host/page/keep-focus';

const byId = (id) => document.getElementById(id) as HTMLButtonElement;
const focusedId = () => Promise.resolve().then(() => document.activeElement?.id);

beforeEach(() => {
  const rows = ['a', 'b', 'c'].map((id) => `<li id="${id}"><button id="${id}1"></button><button></button></li>`);
  document.body.innerHTML = `<ul id="list">${rows.join('')}</ul><input id="outside">`;
  const shown = new AbortController();
  keepFocusIn(byId('list'), shown.signal);
  byId('b1').focus();
  return () => shown.abort();
});

test('when a row goes, the next row takes the focus, and after the last one the row before', async () => {
  byId('b').remove();
  expect(await focusedId()).toBe('c');
  byId('c').remove();
  expect(await focusedId()).toBe('a');
  expect(hasLostFocus()).toBe(true);
});

test.each([
  ['removed', (button) => button.remove()],
  ['disabled', (button) => button.setAttribute('disabled', '')],
])('a button that is %s leaves the focus on its row, not on the next button', async (_, change) => {
  change(byId('b1'));
  expect(await focusedId()).toBe('b');
});

test('a form that replaces a card starts at its autofocus field', async () => {
  byId('b').outerHTML = '<li><input><input id="title" autofocus></li>';
  expect(await focusedId()).toBe('title');
  expect(hasLostFocus()).toBe(false);
});

test('a button that is drawn anew in another place keeps the focus by its key', async () => {
  byId('b1').dataset.focusKey = 'mute b';
  byId('c1').dataset.focusKey = 'mute c';
  byId('b').remove();
  byId('list').insertAdjacentHTML('beforeend', '<li><button id="again" data-focus-key="mute b"></button></li>');
  expect(await focusedId()).toBe('again');
});

test('a button keeps the focus when its row moves', async () => {
  byId('list').prepend(byId('b'));
  expect(await focusedId()).toBe('b1');
});

test('the place is kept while a confirmation deletes the row', async () => {
  document.body.insertAdjacentHTML('beforeend', '<dialog open id="ask"><button id="yes"></button></dialog>');
  byId('yes').focus();
  byId('b').remove();
  expect(await focusedId()).toBe('yes');
  byId('ask').remove();
  expect(await focusedId()).toBe('c');
});

test('the focus is not taken back from a user who went elsewhere', async () => {
  byId('outside').focus();
  byId('outside').blur();
  byId('b').remove();
  expect(await focusedId()).toBe('');
});
