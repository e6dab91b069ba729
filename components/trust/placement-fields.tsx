import type { ReactNode } from 'react'
import { useProject } from '@/components/shell/project-context'
import { Callout } from '@/components/ui/callout'
import { Field, Select } from '@/components/ui/field'
import {
  admissionFor,
  describeAdmission,
  type Collection,
} from '@/lib/collections/collection-model'
import { retentionOf, STARTING_CONFIDENCE } from '@/lib/trust/confidence'
import { ConfidenceInput } from './confidence-input'

export interface Placement {
  collectionId?: string
  confidence: number
}

interface PlacementFieldsProps {
  collections: Collection[]
  placement: Placement
  onChange(placement: Placement): void
}

/** Where a new entry goes and how sure of it its author is, with what that will do. */
export function PlacementFields({
  collections,
  placement,
  onChange,
}: PlacementFieldsProps): ReactNode {
  const { can } = useProject()
  const { collectionId, confidence } = placement
  return (
    <>
      <div className="grid gap-5 empty:hidden sm:grid-cols-2">
        {collections.length > 1 && (
          <CollectionField
            collections={collections}
            value={collectionId}
            onChange={(id) => onChange({ confidence, collectionId: id })}
          />
        )}
        {can['entry.write'] && (
          <Field label="Confidence" hint="A person’s insight starts at 0.50.">
            <ConfidenceInput
              initial={STARTING_CONFIDENCE}
              onChange={(chosen) => onChange({ collectionId, confidence: chosen })}
            />
          </Field>
        )}
      </div>
      <AdmissionNotice
        collection={collections.find(({ id }) => id === collectionId)}
        retention={retentionOf({ confidence, timesApplied: 0 })}
      />
    </>
  )
}

export function CollectionField({
  collections,
  value,
  onChange,
}: {
  collections: Collection[]
  value?: string
  onChange(id: string): void
}): ReactNode {
  return (
    <Field label="Collection">
      <Select value={value} onChange={({ target }) => onChange(target.value)}>
        {collections.map(({ id, name, size, cap }) => (
          <option key={id} value={id}>
            {cap === null ? name : `${name} (${size} of ${cap})`}
          </option>
        ))}
      </Select>
    </Field>
  )
}

export function AdmissionNotice({
  collection,
  retention,
}: {
  collection?: Collection
  retention: number
}): ReactNode {
  if (!collection?.weakest) return null
  return (
    <Callout tone={admissionFor(collection, retention) === 'evicts' ? 'neutral' : 'warn'}>
      {describeAdmission(collection, retention)}
    </Callout>
  )
}
