import { batch, signal } from '@preact/signals';
import { debounce, memoize } from 'lodash-es';
import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import { Refusal } from '../../../shared/errors/refusal';
import type { Backend } from '../../backend/backend';
import { coalesce } from '../../backend/coalesce';
import { type Attempt, withBackgroundRetries } from '../../backend/retry';
import { isLostRequest } from '../../backend/transport';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';

const SAVE_AFTER_MS = 500;

/** What has been typed into a campaign's world state and is not stored yet. It lasts as long as the page. */
export class WorldStateDraft {
  readonly unsaved = signal<string | undefined>(undefined);
  /** The text that another device stored meanwhile. Nothing is saved until the user chooses a version. */
  readonly conflictingText = signal<string | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  readonly save = withBackgroundRetries(coalesce(() => this.#trySaving())).run;
  readonly #saveSoon = debounce(this.save, SAVE_AFTER_MS);
  readonly #backend: Backend;
  readonly #params: { readonly id: number };
  /**
   * The stored texts that a save may overwrite: the one that was edited, and our last write, whose answer may be lost.
   */
  #replaceable: string[] = [];

  constructor(backend: Backend, campaignId: number) {
    this.#backend = backend;
    this.#params = { id: campaignId };
    backend.status.subscribe((status) => void (status === 'ready' && this.save()));
    window.addEventListener('beforeunload', (event) => this.unsaved.peek() !== undefined && event.preventDefault());
  }

  /** `stored` is the campaign's note as the page has it. */
  type(text: string, stored: string): void {
    if (this.unsaved.peek() === undefined) this.#replaceable = [stored];
    this.unsaved.value = text;
    void this.#saveSoon();
  }

  keepMine(): Promise<void> {
    this.#replaceable = [this.conflictingText.peek() ?? ''];
    this.conflictingText.value = undefined;
    return this.save();
  }

  discard(): void {
    batch(() => {
      this.unsaved.value = undefined;
      this.conflictingText.value = undefined;
      this.error.value = undefined;
    });
  }

  async #trySaving(): Promise<Attempt> {
    const text = this.unsaved.peek();
    if (text === undefined || this.conflictingText.peek() !== undefined) return 'done';
    try {
      await this.#store(text);
      this.error.value = undefined;
    } catch (error) {
      // The campaign has been deleted.
      if (error instanceof Refusal && error.kind === 'not-found') this.discard();
      else this.error.value = t`Not saved yet. ${errorMessage(error)}`;
      // During an outage the draft is saved when the backend is ready again.
      if (isLostRequest(error) && this.#backend.status.peek() === 'ready') return 'retry';
    }
    return 'done';
  }

  async #store(text: string): Promise<void> {
    const params = this.#params;
    // Fetch the stored text, because after a lost connection the page's copy may lack what others wrote.
    const { name, worldState: stored } = await this.#backend.call(routes.getCampaign, { params });
    if (stored !== text && !this.#replaceable.includes(stored)) {
      this.conflictingText.value = stored;
      notify('warning', t`The world state of “${name}” was also changed elsewhere. Choose a version under Campaigns.`);
      return;
    }
    this.#replaceable = [stored, text];
    await this.#backend.call(routes.updateCampaign, { params, body: { worldState: text } });
    this.#replaceable = [text];
    if (this.unsaved.peek() === text) this.unsaved.value = undefined;
  }
}

/** One draft per campaign, kept outside the view, so that closing the window during an outage loses nothing. */
export const draftsOf = memoize((backend: Backend) => memoize((id: number) => new WorldStateDraft(backend, id)));
