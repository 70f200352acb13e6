export type Undo = () => Promise<unknown>;
/** Reports how to undo a part of the work that is done. */
export type AddUndo = (undo: Undo) => void;

/**
 * Runs work that spans files, cards and the library, which no transaction covers. `work` reports how to undo each part
 * that it has done, and those are undone if a later part fails. An undo that is refused goes on from there next time.
 */
export async function undoable(work: (addUndo: AddUndo) => Promise<void>): Promise<Undo> {
  const undos: Undo[] = [];
  async function undoAll(): Promise<void> {
    for (let undo = undos.at(-1); undo; undo = undos.at(-1)) {
      await undo();
      undos.pop();
    }
  }
  try {
    await work((undo) => undos.push(undo));
  } catch (error) {
    await undoAll().catch(console.warn);
    throw error;
  }
  return undoAll;
}
