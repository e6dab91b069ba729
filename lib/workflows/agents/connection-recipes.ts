/** Something to paste. None holds a token: each reads it from CAIRN_TOKEN. */
export interface ConnectionRecipe {
  title: string
  /** Where it goes. */
  place: string
  text: string
}

interface Installation {
  /** Such as https://cairn.example.com. */
  origin: string
  projectKey: string
}

const json = (value: object): string => JSON.stringify(value, null, 2)

export function agentRecipes({ origin }: Installation): ConnectionRecipe[] {
  const url = `${origin}/api/mcp`
  return [
    {
      title: 'Claude Code',
      place: '.mcp.json',
      text: json({
        mcpServers: {
          cairn: { type: 'http', url, headers: { Authorization: 'Bearer ${CAIRN_TOKEN}' } },
        },
      }),
    },
    {
      title: 'Cursor',
      place: '.cursor/mcp.json',
      text: json({
        mcpServers: { cairn: { url, headers: { Authorization: 'Bearer ${env:CAIRN_TOKEN}' } } },
      }),
    },
    {
      title: 'Codex',
      place: '~/.codex/config.toml',
      text: `[mcp_servers.cairn]\nurl = "${url}"\nbearer_token_env_var = "CAIRN_TOKEN"`,
    },
  ]
}

/** One command serves every event. It has its own, shorter, limits on time. */
export function adviceRecipe({ origin, projectKey }: Installation): ConnectionRecipe {
  const command = `cairn hook --url ${origin} --project ${projectKey}`
  const hooks = [{ type: 'command', command, timeout: 30 }]
  return {
    title: 'cairn hook',
    place: '.claude/settings.json',
    text: json({
      hooks: {
        SessionStart: [{ hooks }],
        UserPromptSubmit: [{ hooks }],
        PostToolUse: [{ matcher: 'Read|Edit|MultiEdit|Write', hooks }],
        SessionEnd: [{ hooks }],
      },
    }),
  }
}

/**
 * Claude Code gives a hook the path of the session's transcript, as JSON on standard input, and
 * writes none for a session in which nothing was said. The hook may run in sh or in PowerShell,
 * so this has nothing that either reads inside double quotes.
 */
const SUBMIT_TRANSCRIPT = [
  "require('stream/consumers').json(process.stdin).then(async ({ transcript_path: file }) => {",
  'if (fs.existsSync(file) === false) return;',
  "const headers = { Authorization: 'Bearer ' + process.env.CAIRN_TOKEN };",
  'const body = zlib.gzipSync(fs.readFileSync(file));',
  "const reply = await fetch(process.argv[1], { method: 'POST', headers, body });",
  'if (reply.ok === false) throw new Error(await reply.text());',
  "}).catch((error) => { console.error('Cairn: ' + (error.cause ?? error)); process.exitCode = 1 })",
].join(' ')

export function hookRecipe({ origin, projectKey }: Installation): ConnectionRecipe {
  const command = `node -e "${SUBMIT_TRANSCRIPT}" ${origin}/api/v1/projects/${projectKey}/conversations`
  return {
    title: 'Claude Code hook',
    place: '.claude/settings.json',
    text: json({ hooks: { SessionEnd: [{ hooks: [{ type: 'command', command, timeout: 30 }] }] } }),
  }
}

/** Only the number reaches the shell, and never its title or text. */
export function workflowRecipe({ origin, projectKey }: Installation): ConnectionRecipe {
  return {
    title: 'GitHub Actions',
    place: '.github/workflows/cairn.yml',
    text: `name: Related work
on:
  issues:
    types: [opened]
permissions: {}
jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - env:
          CAIRN_TOKEN: \${{ secrets.CAIRN_TOKEN }}
          NUMBER: \${{ github.event.issue.number }}
        run: >-
          curl -sS --fail-with-body
          -H "Authorization: Bearer $CAIRN_TOKEN"
          -H "Content-Type: application/json"
          -d '{"kind": "related", "allowPublic": false}'
          "${origin}/api/v1/projects/${projectKey}/issues/%23$NUMBER/publications"`,
  }
}
