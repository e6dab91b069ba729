/** The folders of lib, from the top. Each may import only those after it, so none is in a circle. */
const LAYERS = [
  ['cli', 'mcp', 'api', 'web'],
  ['workflows'],
  ['transfer', 'distill'],
  ['outputs'],
  ['knowledge', 'issues'],
  ['search', 'repository', 'language-model'],
  ['accounts', 'projects', 'jobs', 'access'],
  ['db'],
  ['formats', 'ranking'],
  ['model', 'markdown'],
  ['core'],
]
const FOLDERS = LAYERS.flat()

/** @param {string[]} folders */
const inside = (folders) => `^lib/(${folders.join('|')})/`
const DOORS = inside(LAYERS[0])
const RUNTIME = { dependencyTypesNot: ['type-only'] }

const config = {
  forbidden: [
    { name: 'no-cycles', from: {}, to: { circular: true } },
    ...FOLDERS.map((folder, at) => ({
      name: 'imports-point-down',
      from: { path: inside([folder]) },
      to: { path: '^lib/', pathNot: inside(FOLDERS.slice(at)) },
    })),
    {
      name: 'every-folder-has-a-layer',
      from: {},
      to: { path: '^lib/', pathNot: inside([...FOLDERS, 'testing']) },
    },
    { name: 'resolvable', from: {}, to: { couldNotResolve: true } },
    {
      name: 'lib-knows-no-screens',
      from: { path: '^lib/' },
      to: { path: '^(app|components|scripts)/' },
    },
    {
      name: 'only-the-web-door-knows-react',
      from: { path: '^lib/', pathNot: DOORS },
      to: { path: '^node_modules/(react|next)/' },
    },
    {
      name: 'only-db-knows-the-generated-client',
      from: { pathNot: '^lib/db/' },
      to: { path: '^lib/db/generated/' },
    },
    {
      name: 'only-operations-query',
      from: { path: ['^(app|components)/', '^lib/(web|api|mcp)/', '^lib/cli/commands/(?!serve)'] },
      to: { path: '^lib/db/', ...RUNTIME },
    },
    {
      name: 'components-use-only-actions-of-app',
      from: { path: '^components/' },
      to: { path: '^app/', pathNot: '/actions\\.ts$' },
    },
    {
      name: 'components-use-no-doors',
      from: { path: '^components/' },
      to: { path: DOORS, ...RUNTIME },
    },
    { name: 'tests-stay-out', from: {}, to: { path: '^lib/testing/' } },
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    exclude: { path: '\\.test\\.ts$' },
    doNotFollow: { path: ['node_modules', '^lib/db/generated/', '^lib/testing/'] },
    tsPreCompilationDeps: 'specify',
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
}

export default config
