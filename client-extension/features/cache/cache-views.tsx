import type { CacheReport, PromptComparison } from '../../../shared/cache/report';
import type { LoreRecord } from '../../../shared/record/record';
import { cacheFriendly } from '../../generation/cache/cache-setting';
import { usesClaude } from '../../host/prompt/end-position';
import { t } from '../../host/translate';
import { bindSignal } from '../../ui/controls/bind-signal';
import { Button } from '../../ui/controls/button';
import { SwitchField } from '../../ui/controls/fields';
import { Badge } from '../../ui/display/badge';
import { ProgressBar } from '../../ui/display/progress-bar';
import { changeWords } from './change-words';
import './cache.css';

const WHY = t`Many providers bill the unchanged start of a prompt at a fraction of the price, and local servers skip it.`;
const HOW = t`The cache-friendly prompt sends lore that comes and goes after the last message, and lets old messages leave in steps, up to a quarter of the history at a time.`;

export function CacheSettings() {
  return (
    <div class="rf-stack">
      <SwitchField label={t`Cache-friendly prompt`} hint={`${WHY} ${HOW}`} {...bindSignal(cacheFriendly())} />
      <ClaudeHint />
    </div>
  );
}

/** How much of a reply's prompt a cache could serve, and what stood in the way. Folded, so that it can stand first. */
export function CacheSection({ record }: { readonly record: LoreRecord }) {
  const report = record.detail?.cache;
  if (!report) return null;
  const isOn = cacheFriendly();
  const { comparison, on, leftOut } = report;
  const switchCures = comparison?.firstChange && changeWords(comparison.firstChange, on).switchCures;
  return (
    <details class="rf-cache">
      <summary>
        <strong>{t`Prompt cache`}</strong>{' '}
        {comparison?.firstChange && (
          <ShareBadge unchanged={comparison.unchanged} forSpeaker={report.unchangedForSpeaker} />
        )}{' '}
        {switchCures && !isOn.value && <span class="rf-hint">{t`See the fix`}</span>}
      </summary>
      <div class="rf-stack">
        {comparison?.firstChange ? (
          <Comparison comparison={comparison} report={report} />
        ) : (
          <p>{t`There was nothing to compare this prompt with: it was the first since the page loaded or the chat was opened.`}</p>
        )}
        <p class="rf-hint">
          {`${WHY} ${HOW}`} {leftOut && t`Old messages that would still have fitted in this prompt: ${leftOut}.`}
        </p>
        <ClaudeHint />
        <div class="rf-row">
          <Button
            variant={switchCures && !isOn.value ? 'primary' : 'plain'}
            icon="fa-bolt"
            onClick={() => Object.assign(isOn, { value: !isOn.value })}
          >
            {isOn.value ? t`Turn off the cache-friendly prompt` : t`Turn on the cache-friendly prompt`}
          </Button>
          <span class="rf-hint" role="status">
            {isOn.value !== on &&
              (on ? t`It was on for this reply, and is off now.` : t`It was off for this reply, and is on now.`)}
          </span>
        </div>
      </div>
    </details>
  );
}

/** A provider keeps a start for each member of a group, so the speaker's own figure counts where it is higher. */
function ShareBadge({ unchanged, forSpeaker = 0 }: { readonly unchanged: number; readonly forSpeaker?: number }) {
  return (
    <Badge tone={toneOf(Math.max(unchanged, forSpeaker))}>
      {forSpeaker > unchanged ? t`${forSpeaker}% unchanged for this character` : t`${percent(unchanged)} unchanged`}
    </Badge>
  );
}

function Comparison({ comparison, report }: { readonly comparison: PromptComparison; readonly report: CacheReport }) {
  const { unchanged, firstChange } = comparison;
  const { cause, cure, switchCures } = changeWords(firstChange, report.on);
  const summary = t`${percent(unchanged)} of this prompt was unchanged from the previous one, counted from its start.`;
  return (
    <>
      <ProgressBar label={summary} value={unchanged} max={100} tone={toneOf(unchanged)} />
      <p>
        <strong>{summary}</strong>{' '}
        {report.unchangedForSpeaker !== undefined &&
          t`Unchanged from this character's own last prompt: ${report.unchangedForSpeaker}%.`}
      </p>
      <p>
        {!['none', 'end'].includes(firstChange.kind) && <strong>{t`First change:`} </strong>}
        {cause} {cure} {switchCures && t`The cache-friendly prompt fixes this.`}
      </p>
    </>
  );
}

const toneOf = (unchanged: number) => (unchanged >= 50 ? 'success' : 'warning');
const percent = (roundedDown: number) => (roundedDown === 0 ? t`Under 1%` : `${roundedDown}%`);

function ClaudeHint() {
  if (!cacheFriendly().value || !usesClaude()) return null;
  return (
    <p class="rf-hint">{t`Claude caches only up to the points that SillyTavern marks. In its config.yaml, set claude.cachingAtDepth to 2, or to an even number above your deepest injection. At 0, one of its two points falls on the changing lore, which is then billed as a cache write for every reply.`}</p>
  );
}
