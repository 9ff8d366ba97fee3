// Makes sure that the tests have a browser: the one on PATH, or else Debian's by apt, or else Playwright's own.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { chromium } from 'playwright'
import { findChromium } from './chromium.js'

const run = (command, ...args) => spawnSync(command, args, { stdio: 'inherit' }).status === 0
const asRoot = (...words) => (process.getuid?.() === 0 ? run(...words) : run('sudo', '--non-interactive', ...words))
const apt = (...args) => asRoot('env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '--quiet', '--yes', ...args)

function installByApt() {
  // Ubuntu has /etc/debian_version too, but its chromium is a snap, which containers cannot run.
  const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')
  return isDebian && apt('update') && apt('install', '--no-install-recommends', 'chromium', 'fonts-dejavu-core')
}

const installByPlaywright = () => run(process.execPath, 'node_modules/playwright/cli.js', 'install', 'chromium')

if (!(findChromium() || existsSync(chromium.executablePath()) || installByApt() || installByPlaywright())) {
  console.error('No browser could be installed. Install Chromium, or set CHROMIUM to the path of one.')
  process.exit(1)
}
