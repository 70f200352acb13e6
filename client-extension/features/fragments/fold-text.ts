import { normalised } from '../../../shared/text/normalised';

/** Normalises text for comparing: no case, no accents and no runs of white space. */
export const foldText = (text: string) =>
  normalised(text, 'NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').trim().toLowerCase();
