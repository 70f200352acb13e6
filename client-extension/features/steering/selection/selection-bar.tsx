import { clamp, debounce } from 'lodash-es';
import { render } from 'preact';
import type { App } from '../../../app';
import { selectedWords } from '../../../host/chat/selected-words';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { keyFrom } from './selected-key';
import { offersSelection } from './selection-setting';
import '../../../ui/theme/theme.css';
import './selection-bar.css';

/** The bar waits for the selection to rest. It also outlasts the tap on it, which clears the selection first. */
const PAUSE_MS = 250;
const MARGIN = 8;
/** A phone draws its selection handles under the words, and its own menu above them. */
const TOUCH_GAP = 30;

/** Shows a small bar under the words that are selected in a message. */
export function followSelection(app: App, signal: AbortSignal): void {
  const bar = Object.assign(document.createElement('div'), { className: 'rf-root rf-selected-words-bar' });
  const hide = () => {
    render(null, bar);
    bar.remove();
  };
  const open = (text: string, tab: 'key' | 'entry') => {
    document.getSelection()?.removeAllRanges();
    hide();
    reportFailure(import('./add-dialog').then(({ openAddDialog }) => openAddDialog(app, text, tab)));
  };
  const update = debounce(() => {
    const selected = offersSelection().peek() && selectedWords();
    if (!selected) return hide();
    const { text, box } = selected;
    render(
      <>
        {keyFrom(text) !== '' && (
          <Button variant="quiet" icon="fa-key" onClick={() => open(text, 'key')}>{t`Add as key`}</Button>
        )}
        <Button variant="quiet" icon="fa-plus" onClick={() => open(text, 'entry')}>{t`New entry`}</Button>
      </>,
      bar,
    );
    if (!bar.isConnected) document.body.append(bar);
    placeUnder(bar, box);
  }, PAUSE_MS);

  bar.addEventListener('mousedown', (event) => event.preventDefault());
  document.addEventListener('selectionchange', update, { signal });
  document.addEventListener('scroll', update, { signal, capture: true, passive: true });
  signal.addEventListener('abort', () => {
    update.cancel();
    hide();
  });
  update();
}

function placeUnder(bar: HTMLElement, box: DOMRect): void {
  const gap = matchMedia('(pointer: coarse)').matches ? TOUCH_GAP : MARGIN;
  const left = clamp(box.left + (box.width - bar.offsetWidth) / 2, MARGIN, innerWidth - bar.offsetWidth - MARGIN);
  const top = Math.min(box.bottom + gap, innerHeight - bar.offsetHeight - MARGIN);
  Object.assign(bar.style, { left: `${left}px`, top: `${top}px` });
}
