// No refusal quotes a pack's titles or text, since the player must see no spoiler.
import { BACKUP_EXTENSION } from '../../contract/subjects/backup-routes';
import { msg, type Translatable } from '../../errors/message';
import { Refusal } from '../../errors/refusal';
import { PACK_LIMITS, PACK_VERSION } from '../../packs/manifest';
import { PACK_EXTENSION } from '../../packs/pack';

const unreadable = (code: string, message: Translatable) =>
  new Refusal('unreadable', msg`${message} Nothing was imported.`, { code });

export const notAPack = (): Refusal =>
  unreadable('not-a-pack', msg`The file is not a universe pack, whose name ends in ${PACK_EXTENSION}.`);

export const zipInsteadOfPack = (): Refusal =>
  unreadable('not-a-pack', msg`The file is a ZIP archive. If it holds a ${PACK_EXTENSION} file, unpack it first.`);

export const backupInsteadOfPack = (): Refusal =>
  unreadable('not-a-pack', msg`The file is a backup (${BACKUP_EXTENSION}). Restore it under “Back up & restore”.`);

/** `cause` finishes the sentence "The pack is damaged:", with its full stop. */
export const damagedPack = (cause: Translatable): Refusal =>
  unreadable('pack-damaged', msg`The pack is damaged: ${cause}`);

export const newerPack = (version: number): Refusal =>
  unreadable(
    'pack-newer',
    msg`The pack was made by a newer RoleForge (format ${version}; this one reads up to ${PACK_VERSION}). Update RoleForge.`,
  );

export function refuseIfTooMany(what: keyof typeof PACK_LIMITS, count: number): void {
  if (count <= PACK_LIMITS[what]) return;
  const things = { books: msg`books`, entries: msg`entries`, fragments: msg`fragments`, passages: msg`passages` }[what];
  throw new Refusal(
    'too-large',
    msg`The pack has more ${things} than the limit of ${PACK_LIMITS[what].toLocaleString('en')}.`,
  );
}
