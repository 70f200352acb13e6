import type { DecoratorName } from '../../../../../shared/engine/decorators/decorators';
import { destinationOf } from '../../../../../shared/engine/decorators/destination';
import { parseDecorators } from '../../../../../shared/engine/decorators/parse-decorators';
import type { EntryFields } from '../../../../../shared/lore/entry';
import { t } from '../../../../host/translate';
import type { Setting } from '../settings';

/** The decorators that take the place of a setting. */
const OVERRULED_BY: Partial<Record<Setting, readonly DecoratorName[]>> = {
  probability: ['probability'],
  useProbability: ['probability'],
  depth: ['scan_depth'],
  matchWholeWords: ['match_full_word', 'match_partial_word'],
  preventRecursion: ['unrecursive'],
  excludeRecursion: ['no_recursive_search'],
};

function keysHint(entry: EntryFields): string | undefined {
  const { decorators } = parseDecorators(entry);
  if (entry.behavesAs === 'agnai') {
    return t`As in Agnai, * stands for any letters and ? for one: ferr* finds “ferryman”. End each key with a comma or Enter.`;
  }
  if (entry.behavesAs !== 'risuai') return undefined;
  return !decorators.match_partial_word && (decorators.match_full_word || entry.matchWholeWords)
    ? t`As in RisuAI, a key must be one whole word between spaces: “ferry” is not found in “ferry,”. End each key with a comma or Enter.`
    : t`As in RisuAI, spaces do not count and a key is found inside words: “salt gate” finds “Saltgates”. End each key with a comma or Enter.`;
}

/** A setting's hint where the entry's program or one of its decorators changes what the setting does. */
export function behaviourHint(setting: Setting, entry: EntryFields): string | undefined {
  if (entry.behavesAs === 'sillytavern') return undefined;
  if (setting === 'key') return keysHint(entry);
  const { decorators } = parseDecorators(entry);
  if (setting === 'insertion_position' && destinationOf(entry, decorators)) {
    return t`A decorator at the top of the text overrules this.`;
  }
  if (setting === 'insertion_order' && decorators.priority !== undefined) {
    return t`Higher goes later in the prompt. For the budget, @@priority in the text counts instead.`;
  }
  const name = OVERRULED_BY[setting]?.find((one) => decorators[one] !== undefined);
  return name && t`@@${name} at the top of the text overrules this.`;
}
