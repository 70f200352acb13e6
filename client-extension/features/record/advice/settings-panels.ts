import type { Unplaced } from '../../../../shared/record/record';
import type { SettingsPanel } from '../../../host/page/settings-panels';
import { t } from '../../../host/translate';

/** The panel that the advice on a text that was left out names. The other reasons are put right in the entry. */
export const PANELS_OF_UNPLACED: Readonly<Partial<Record<Unplaced, SettingsPanel>>> = {
  regex: 'extensions',
  'note-off': 'authorsNote',
  'slot-off': 'responseConfiguration',
  'format-template': 'responseConfiguration',
  missing: 'responseConfiguration',
  'story-string': 'formatting',
  'examples-off': 'userSettings',
  'examples-cut': 'userSettings',
};

export function openPanelLabel(panel: SettingsPanel): string {
  return {
    responseConfiguration: t`Open AI Response Configuration`,
    formatting: t`Open Advanced Formatting`,
    worldInfo: t`Open World Info`,
    userSettings: t`Open User Settings`,
    extensions: t`Open Extensions`,
    authorsNote: t`Open the Author's Note`,
  }[panel];
}
