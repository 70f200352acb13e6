import type { Signal } from '@preact/signals';
import { Icon } from '../../../ui/display/icon';
import './search-box.css';

export function SearchBox({ label, text }: { label: string; text: Signal<string> }) {
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    text.value = currentTarget.value;
  };
  return (
    <div class="rf-search-box">
      <Icon name="fa-magnifying-glass" />
      <input
        type="search"
        class="rf-input"
        maxLength={1000}
        aria-label={label}
        placeholder={label}
        value={text.value}
        onInput={onInput}
      />
    </div>
  );
}
