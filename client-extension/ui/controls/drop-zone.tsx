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
export function DropZone({ label, hint, onFiles, ...pickerOptions }: DropZoneProps) {
  const [hovered, setHovered] = useState(false);
  const acceptFiles = (files: File[]) => {
    if (files.length > 0) onFiles(pickerOptions.multiple ? files : files.slice(0, 1));
  };
  const onDrag = (event: DragEvent) => {
    event.preventDefault();
    setHovered(event.type === 'dragover');
    if (event.type === 'drop') acceptFiles([...(event.dataTransfer?.files ?? [])]);
  };
  return (
    <button
      type="button"
      class={hovered ? 'rf-drop-zone rf-drop-zone-hovered' : 'rf-drop-zone'}
      onClick={() => pickFiles(pickerOptions).then(acceptFiles)}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <Icon name="fa-file-arrow-up" />
      <strong>{label}</strong>
      {hint && <span class="rf-hint">{hint}</span>}
    </button>
  );
}
