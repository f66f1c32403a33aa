import { expect, test } from 'vitest'
import { readTextFile } from '../../main/platform/files.ts'

// This is a regular file that opens, and whose first byte gives an I/O error, as on a failing disk.
test.runIf(process.platform === 'linux')('a read that fails is not an empty file', async () => {
  await expect(readTextFile('/proc/self/mem')).rejects.toMatchObject({ code: 'unreadable' })
})
