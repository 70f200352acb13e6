import { normalised } from '../../../shared/text/normalised';

/** Text as it is compared: without case, accents or runs of space. */
export const foldText = (text: string) =>
  normalised(text, 'NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').trim().toLowerCase();
