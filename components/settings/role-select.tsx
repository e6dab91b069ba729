import type { ReactNode } from 'react'
import { Select } from '@/components/ui/field'
import { ROLES, type Role } from '@/lib/access/permissions'
import { humanise } from '@/lib/core/wording'

interface RoleSelectProps {
  /** Needed when it is not inside a Field. */
  label?: string
  value: Role
  onChange(role: Role): void
}

export function RoleSelect({ label, value, onChange }: RoleSelectProps): ReactNode {
  return (
    <Select
      aria-label={label}
      className="w-32 shrink-0"
      value={value}
      onChange={(event) => onChange(event.target.value as Role)}
    >
      {ROLES.map((role) => (
        <option key={role} value={role}>
          {humanise(role)}
        </option>
      ))}
    </Select>
  )
}
