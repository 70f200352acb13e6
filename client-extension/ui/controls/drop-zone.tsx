import { useState } from 'preact/hooks';
import { type FilePickerOptions, pickFiles } from '../dialogs/files';
import { Icon } from '../display/icon';
import './drop-zone.css';

export interface DropZoneProps extends FilePickerOptions {
  readonly label: string;
  readonly hint?: string;
  /** Called with at least one file. */
  onFiles(files: File[]): void;
}

/** A large button that opens the file picker, and takes dropped files too. */
export function DropZone({ label, hint, onFiles, ...choice }: DropZoneProps) {
  const [hovered, setHovered] = useState(false);
  const take = (files: File[]) => {
    if (files.length > 0) onFiles(choice.multiple ? files : files.slice(0, 1));
  };
  const track = (event: DragEvent) => {
    event.preventDefault();
    setHovered(event.type === 'dragover');
    if (event.type === 'drop') take([...(event.dataTransfer?.files ?? [])]);
  };
  return (
    <button
      type="button"
      class={hovered ? 'rf-drop-zone rf-drop-zone-hovered' : 'rf-drop-zone'}
      onClick={() => pickFiles(choice).then(take)}
      onDragOver={track}
      onDragLeave={track}
      onDrop={track}
    >
      <Icon name="fa-file-arrow-up" />
      <strong>{label}</strong>
      {hint && <span class="rf-hint">{hint}</span>}
    </button>
  );
}
