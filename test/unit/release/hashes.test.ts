import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mirrorTimers } from '../../../client-extension/host/lore/host-timers';
import { newEntry } from '../../../shared/lore/entry';
import { fingerprint } from '../../../shared/record/fingerprint';
import { releasedJson, releasedJsonLines } from '../../support/release';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  worldInfoModules: () => ({ utils: { getStringHash: hostStringHash() } }),
}));

/** SillyTavern's own function, cut out of a module that cannot be imported outside its page. */
function hostStringHash() {
  const file = path.resolve(import.meta.dirname, '../../../node_modules/sillytavern/public/scripts/utils.js');
  return new Function(`return ${/function getStringHash\(.*?^}/ms.exec(fs.readFileSync(file, 'utf8'))?.[0]}`)();
}

describe("a record's fingerprint", () => {
  const { answer: everyField } = releasedJsonLines('routes.jsonl').find(({ request }) =>
    request.endsWith('/entries/7'),
  );

  test('has the released value for a new entry of either rule set, and for one with every field set', () => {
    expect(fingerprint(newEntry(1))).toBe(3102847446);
    expect(fingerprint(newEntry(1, {}, 'sillytavern'))).toBe(3818470326);
    expect(fingerprint(newEntry(7, everyField))).toBe(3612798914);
  });

  test('ignores a field that a later release adds while it is at its default, and counts any other value as an edit', async () => {
    const entryModule = '../../../shared/lore/entry';
    vi.resetModules();
    vi.doMock(entryModule, () => ({ newEntry: (uid) => ({ ...newEntry(uid), pinned: false, aliases: [] }) }));
    onTestFinished(() => void vi.doUnmock(entryModule));
    const later = await import('../../../shared/record/fingerprint');
    const withFields = (fields) => later.fingerprint({ ...newEntry(1), ...fields });

    expect(withFields({ pinned: false, aliases: [] })).toBe(3102847446);
    expect(withFields({ pinned: true, aliases: [] })).not.toBe(3102847446);
    expect(withFields({ pinned: false, aliases: ['sea'] })).not.toBe(3102847446);
  });
});

// SillyTavern drops a timer unless its hash is that of the entry as SillyTavern parses it. So the hash must keep to
// the two decorators that SillyTavern knows, however many RoleForge comes to support.
test.each(releasedJson('host-hashes.json').map(({ entry, hash }) => [JSON.stringify(entry.content), entry, hash]))(
  "a timer that is handed to SillyTavern has SillyTavern's own hash of the entry %s",
  (_, entry, hash) => {
    const chatMetadata = {};
    vi.stubGlobal('SillyTavern', { getContext: () => ({ chatMetadata }) });
    const timer = { kind: 'sticky', book: entry.world, uid: entry.uid, unit: 'messages', left: 2, fresh: true };

    mirrorTimers([timer], { length: 2 }, () => entry);

    expect(chatMetadata).toMatchObject({ timedWorldInfo: { sticky: { [`Decorators.${entry.uid}`]: { hash } } } });
  },
);
