/** Some dependencies import Node's modules on a branch that no browser takes. A bundler would still try. */
export const withoutNode = {
  name: 'shapevote:without-node',
  apply: 'build',
  enforce: 'pre',
  resolveId: (id) => (id.startsWith('node:') ? '\0nothing' : null),
  load: (id) => (id === '\0nothing' ? 'export {}' : null),
}
