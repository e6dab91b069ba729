/** Only scripts that carry this response's nonce run, and nothing is loaded from another site. */
export function contentSecurityPolicy(nonce: string): string {
  // React's development build rebuilds stack traces with eval.
  const forDevelopment = process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : ''
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${forDevelopment}`,
    // Menus, toasts and charts set styles inline.
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
}
