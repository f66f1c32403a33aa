import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'vite'
import { outFolder } from './paths.js'

interface Licence {
  readonly name: string
  readonly version: string
  readonly text?: string
}

const fileName = 'licences.json'
const sections = new Set<string>()

/** Vite lists the libraries of one bundle. This joins its lists, since each worker is a bundle too. */
export const gatherNotices: Plugin = {
  name: 'gather-notices',
  config: () => ({ build: { license: { fileName } } }),
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      const list = bundle[fileName]
      if (list?.type !== 'asset') return this.error('Vite listed no licences')
      for (const { name, version, text } of JSON.parse(String(list.source)) as Licence[]) {
        if (!text) this.error(`${name} has no licence file, so it cannot be bundled`)
        sections.add(`${name} ${version}\n\n${text}`)
      }
      delete bundle[fileName]
    },
  },
  writeBundle() {
    const parts = ['Licences of the bundled libraries', ...[...sections].sort()]
    writeFileSync(join(outFolder, 'NOTICES.txt'), `${parts.join(`\n\n${'='.repeat(80)}\n`)}\n`)
  },
}
