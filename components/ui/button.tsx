import { LoaderCircle } from 'lucide-react'
import Link from 'next/link'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

const VARIANTS = {
  primary: 'bg-accent text-accent-ink shadow-xs hover:bg-accent-hover',
  secondary: 'border border-line-strong bg-raised shadow-xs hover:bg-hover',
  ghost: 'text-muted hover:bg-hover hover:text-ink',
}

const SIZES = { small: 'h-7 px-2.5', medium: 'h-8 px-3', icon: 'size-7' }

interface Look {
  variant?: keyof typeof VARIANTS
  size?: keyof typeof SIZES
  className?: string
}

function classesOf({ variant = 'secondary', size = 'small', className }: Look): string {
  return cn(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors aria-disabled:pointer-events-none aria-disabled:opacity-50 [&_svg]:size-3.5 [&_svg]:shrink-0',
    VARIANTS[variant],
    SIZES[size],
    className,
  )
}

type ButtonProps = ComponentProps<'button'> & Look & { isBusy?: boolean }

/** A disabled button stays focusable, so the keyboard's place is not lost while it works. */
export function Button({
  variant,
  size,
  className,
  isBusy,
  disabled,
  onClick,
  children,
  ...props
}: ButtonProps): ReactNode {
  const isDisabled = disabled || isBusy
  return (
    <button
      type="button"
      className={classesOf({ variant, size, className })}
      aria-disabled={isDisabled}
      onClick={isDisabled ? (event) => event.preventDefault() : onClick}
      {...props}
    >
      {isBusy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  )
}

export type ButtonLinkProps = ComponentProps<typeof Link> & Look

export function ButtonLink({ variant, size, className, ...props }: ButtonLinkProps): ReactNode {
  return <Link className={classesOf({ variant, size, className })} {...props} />
}

export function DownloadLink({
  variant,
  size,
  ...props
}: ComponentProps<'a'> & Pick<ButtonLinkProps, 'variant' | 'size'>): ReactNode {
  return <a download className={classesOf({ variant, size })} {...props} />
}
