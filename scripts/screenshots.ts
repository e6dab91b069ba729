// Takes the pictures in docs/images, of the sample project on a new installation.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { chromium, type Page } from '@playwright/test'
import { findChromium } from './find-chromium'
import { startServer } from './start-server'

/** Each picture's screen, and a text that shows when it is ready. */
const PICTURES = {
  issue: ['issues/DEMO-60?hit=entry:K016', 'What to do'],
  preview: ['issues/DEMO-60', 'Knowledge Brief for DEMO-60'],
  overview: ['overview', 'No knowledge covers'],
  review: ['review?p=P6', 'of 22 open issues'],
} as const

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-screenshots-'))
Object.assign(process.env, { CAIRN_DATA_DIR: folder, DATABASE_URL: '', CAIRN_EMBEDDINGS: 'off' })
const server = await startServer()
const browser = await chromium.launch({ executablePath: findChromium() })
try {
  const page = await browser.newPage({
    baseURL: server.url,
    viewport: { width: 1440, height: 860 },
  })
  await exploreSample(page)
  for (const [name, [screen, text]] of Object.entries(PICTURES)) {
    await page.goto(`/projects/DEMO/${screen}`, { waitUntil: 'networkidle' })
    await page.getByText(text).first().waitFor()
    await page.screenshot({ path: `docs/images/${name}.png`, animations: 'disabled' })
  }
} finally {
  await browser.close()
  await server.stop()
  fs.rmSync(folder, { recursive: true })
}

async function exploreSample(page: Page): Promise<void> {
  await page.goto('/', { waitUntil: 'networkidle' })
  await page.getByLabel('Name').fill('Admin')
  await page.getByLabel('Email').fill('admin@example.com')
  await page.getByLabel('Password').fill(crypto.randomUUID())
  await page.getByRole('button', { name: 'Create admin account' }).click()
  await page.getByRole('button', { name: 'Explore a sample project' }).click()
  await page.waitForURL('**/projects/**')
  await page.mouse.move(0, 0)
}
