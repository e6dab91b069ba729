import type { NextConfig } from 'next'

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  serverExternalPackages: ['libsql', '@prisma/adapter-libsql', 'gpt-tokenizer'],
  // `npm run typecheck` does this; leaving it out keeps the first start short.
  typescript: { ignoreBuildErrors: true },
  // An entry's body may be 1 MB, and a save carries its other fields too.
  experimental: { serverActions: { bodySizeLimit: '8mb' } },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
}

export default config
