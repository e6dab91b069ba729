import fs from 'node:fs'
import { completeEntry } from '@/lib/formats/complete-entry'
import type { Answers } from '@/lib/formats/questions'
import { readFiles } from '@/lib/formats/read-files'
import { bytesOf, caseFolder, type Files } from './files'

/** What the readers make of some files, with no database. */
export function read(files: Files, answers: Answers = {}) {
  const sources = Object.entries(files).map(([path, content]) => ({
    path,
    label: path,
    isNamed: Object.keys(files).length === 1,
    bytes: bytesOf(content),
  }))
  const { stores, problems, questions, skipped } = readFiles(sources, answers)
  const entries = stores
    .flatMap((store) => store.entries)
    .map((record) => ({ ...record, ...completeEntry(record) }))
  return {
    stores,
    problems,
    questions,
    skipped,
    entries,
    issues: stores.flatMap((store) => store.issues),
  }
}

/** The files of one of `lib/testing/cases`, by their paths in it. */
export function caseFiles(name: string): Record<string, string> {
  const folder = caseFolder(name)
  const paths = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()
  const files = paths.filter((file) => fs.statSync(`${folder}/${file}`).isFile())
  return Object.fromEntries(
    files.map((file) => [file, fs.readFileSync(`${folder}/${file}`, 'utf8')]),
  )
}
