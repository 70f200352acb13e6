import { newEntry } from '../../../shared/lore/entry';

/** The public books have no names that are everyday words, so this small book was written for the benchmark. */
export const CAST = [
  ['Hope', 'Hope is the goddess of travellers. Her shrines stand at every crossroads.'],
  ['Rose', 'Keeps the inn at the ford, and hears everything that is said there.'],
  ['Will', 'Will is a poacher who owes the party his life.'],
  ['Dawn', 'Dawn drives the mail coach. She never takes the same road twice.'],
  ['Raven', 'A thief, twenty years old, with a price on her head.'],
  ['Warden', 'The Warden of each gate answers only to the duke.'],
  ['Carl', 'Carl mends nets and borrows money.'],
  ['Order', 'The Order guards the old roads, and takes a tithe for it.'],
  ['Biscuit', 'Biscuit is a one-eyed terrier. He bites tax collectors.'],
  ['Grace', 'Grace looks after the library, and resents visitors.'],
].map(([key, content], uid) => newEntry(uid, { key: [key], content }, 'sillytavern'));
