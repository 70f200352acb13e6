import { draftNamed, draftNames } from '../../../ui/drafts/drafts';

/** The text typed for a file, until the file is sealed with it. A page load loses the file, but not this. */
export interface DescriptionDraft {
  readonly filename: string;
  readonly text: string;
}

const prefixOf = (worldId: number) => `description:${worldId}:`;

/** A file is recognised by its name and size. A phone gives it a new date each time that it is picked. */
export const descriptionName = (worldId: number, { name, size }: File): string => `${prefixOf(worldId)}${size}:${name}`;

export const descriptionNames = (worldId: number): string[] => draftNames(prefixOf(worldId));

export const descriptionDraft = (name: string) => draftNamed<DescriptionDraft>(name);
