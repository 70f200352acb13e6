import { plainWords } from './words';

const MASCULINE = 'sir|lord|king|prince|mr|master';
const FEMININE = 'dame|lady|queen|princess|mrs|ms|miss';
/** In "King's Road", which `plainWords` makes "king s road", the king is part of the name. */
const FORM_OF_ADDRESS = new RegExp(`^(?:(?:the|a|an|captain|dr|doctor|${MASCULINE}|${FEMININE}) (?!s ))+`);
const GENDERED = [MASCULINE, FEMININE].map((forms) => new RegExp(`\\b(?:${forms}) `));

function withoutNotes(name: string): string {
  return plainWords(name.replace(/\([^()]*\)|\[[^[\]]*\]|^\w+: /g, ' '));
}

/** A name without notes and forms of address, so that "NPC: Captain Mara Voss (dead)" equals "mara voss". */
export function bareName(name: string): string {
  return withoutNotes(name).replace(FORM_OF_ADDRESS, '');
}

/** Whether one name has a masculine and the other a feminine honorific: Lord and Lady Ashford are two people. */
export function differByHonorific(one: string, other: string): boolean {
  const [first, second] = [one, other].map((name) => {
    const address = FORM_OF_ADDRESS.exec(withoutNotes(name))?.[0] ?? '';
    return GENDERED.findIndex((forms) => forms.test(address));
  });
  return first !== second && first !== -1 && second !== -1;
}

/** A subject as a model names it. */
export interface Named {
  readonly title: string;
  readonly aliases: readonly string[];
}

/** The bare names that identify a subject, title first. A lower-case alias such as "the guard" may be anyone's. */
export function identifyingNames({ title, aliases }: Named): string[] {
  const proper = aliases.filter((alias) => /[\p{Lu}\p{Lo}]/u.test(alias.replace(/^(?:the|an?) /i, '')));
  return [title, ...proper].map(bareName).filter((name) => name !== '');
}

export function isSameSubject(one: Named, other: Named): boolean {
  const isCalled = (subject: Named, { title }: Named) => identifyingNames(subject).includes(bareName(title));
  return (isCalled(one, other) || isCalled(other, one)) && !differByHonorific(one.title, other.title);
}
