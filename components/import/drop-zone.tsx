import { FileUp, FolderOpen, Upload } from 'lucide-react'
import { useRef, type ChangeEvent, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { fromInput, type PickedFile } from './pick-files'
import { useFileDrop } from './use-file-drop'

export function DropZone({ onPick }: { onPick(files: PickedFile[]): void }): ReactNode {
  const folderInput = useRef<HTMLInputElement>(null)
  const fileInput = useRef<HTMLInputElement>(null)
  const { isOver, dropProps } = useFileDrop(onPick)

  function onChange({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) onPick(fromInput(target.files))
    // So that choosing the same file again, once it is fixed, counts as a change.
    target.value = ''
  }

  return (
    <div
      className={cn(
        'flex flex-col items-center rounded-xl border border-dashed border-line-strong px-5 py-12 text-center',
        isOver && 'border-accent bg-accent-soft',
      )}
      {...dropProps}
    >
      <Upload className="mb-3 size-5 text-accent" />
      <h2 className="text-base font-semibold">Drop a repository’s folder, a zip or a file</h2>
      <p className="mt-1 max-w-md text-muted">
        You will see what would happen before anything is stored. From a folder, only the files
        listed below are uploaded.
      </p>
      <div className="mt-5 flex flex-wrap justify-center gap-2">
        <Button variant="primary" size="medium" onClick={() => folderInput.current?.click()}>
          <FolderOpen /> Choose a folder
        </Button>
        <Button size="medium" onClick={() => fileInput.current?.click()}>
          <FileUp /> Choose a zip or files
        </Button>
      </div>
      <input
        ref={folderInput}
        type="file"
        hidden
        aria-label="Folder to import"
        onChange={onChange}
        {...{ webkitdirectory: '' }}
      />
      <input
        ref={fileInput}
        type="file"
        hidden
        multiple
        aria-label="Files to import"
        onChange={onChange}
      />
    </div>
  )
}
