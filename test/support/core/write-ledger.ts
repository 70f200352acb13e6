import { countBy, range } from 'lodash-es';
import { routes } from '../../../shared/contract/routes';
import type { Device } from './page-device';

type Client = Pick<Device, 'call'>;

/** Text that gzip cannot make much smaller. */
export function noise(random: () => number, length: number): string {
  return range(length / 5)
    .map(() => Math.floor(random() * 36 ** 5).toString(36))
    .join('');
}

/**
 * Makes numbered writes of every size, and remembers which were answered. They carry no request id, so only the commit
 * protocol keeps one from being stored twice.
 */
export class WriteLedger {
  readonly answered = new Set<string>();
  readonly #random: () => number;
  #count = 0;
  #book = '';
  #world = 0;

  constructor(random: () => number) {
    this.#random = random;
  }

  async begin({ call }: Client): Promise<void> {
    this.#book = (await call(routes.createBook, { body: { name: 'Ledger' } })).uuid;
    this.#world = (await call(routes.createWorld, { body: { name: 'Ledger' } })).id;
  }

  /** Most fit in the manifest. Some need a data file, and some a fragment's original or a snapshot as well. */
  async write({ call }: Client): Promise<void> {
    const label = `write ${this.#count++}`;
    const kind = this.#random();
    const content = noise(this.#random, kind < 0.7 ? 200 : 7_000);
    if (kind > 0.97) await call(routes.takeSnapshot);
    if (kind > 0.9) {
      const upload = { query: { filename: `${label}.txt` }, body: new TextEncoder().encode(`${label}.`) };
      await call(routes.uploadFragment, { params: { id: this.#world }, ...upload });
    } else await call(routes.addEntry, { params: { uuid: this.#book }, body: { title_memo: label, content } });
    this.answered.add(label);
  }

  /** The answered writes that the client's library lacks, and any write that it holds twice. */
  async problemsIn({ call }: Client): Promise<string[]> {
    const answered = [...this.answered];
    const entries = await call(routes.listEntries, { params: { uuid: this.#book } });
    const fragments = await call(routes.listFragments, { params: { id: this.#world } });
    const counts = countBy([...entries.map(({ title_memo }) => title_memo), ...fragments.map(({ title }) => title)]);
    return [
      ...answered.filter((label) => !counts[label]).map((label) => `${label} is lost`),
      ...Object.keys(counts).flatMap((label) => (counts[label] === 1 ? [] : [`${label} is stored twice`])),
    ];
  }
}
