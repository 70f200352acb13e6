import { type Position, parsePosition, type Role } from '../../../shared/lore/position';
import { t } from '../../host/translate';

export const PLACE_NAMES: Readonly<Record<Position['place'], string>> = {
  beforeCharacter: t`Before character`,
  afterCharacter: t`After character`,
  beforeExamples: t`Before examples`,
  afterExamples: t`After examples`,
  noteTop: t`Top of Author's Note`,
  noteBottom: t`Bottom of Author's Note`,
  depth: t`In the chat`,
  outlet: t`Outlet`,
};

export const ROLE_NAMES: Readonly<Record<Role, string>> = { system: t`System`, user: t`User`, assistant: t`Assistant` };

export function positionName(insertionPosition: string): string {
  const position = parsePosition(insertionPosition);
  if (!position) return t`Nowhere`;
  return position.place === 'depth'
    ? t`Depth ${position.depth}, ${ROLE_NAMES[position.role]}`
    : PLACE_NAMES[position.place];
}
