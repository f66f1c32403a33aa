// npm run screenshot -- FILE.png [--dark] [--size 900x600] [--empty] [--click TEXT]... [--wait TEXT]
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { launchApp } from './launch.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dark: { type: 'boolean' },
    size: { type: 'string', default: '1240x820' },
    empty: { type: 'boolean' },
    click: { type: 'string', multiple: true, default: [] },
    wait: { type: 'string' },
  },
})
const [width, height] = values.size.split('x').map(Number)
const path = resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? 'test-results/window.png')

const app = await launchApp({
  demo: !values.empty,
  colorScheme: values.dark ? 'dark' : 'light',
  size: { width, height },
})
try {
  for (const text of values.click) {
    const named = app.page.getByText(text).or(app.page.getByRole('button', { name: text }))
    await named.filter({ visible: true }).first().click()
  }
  if (values.wait) await app.page.getByText(values.wait).first().waitFor()
  await app.page.waitForFunction(
    () => document.body.innerText.trim() && !document.querySelector('[aria-busy=true]'),
  )
  await app.page.screenshot({ path, animations: 'disabled' })
  console.log([path, ...app.problems].join('\n'))
} finally {
  await app.close()
  app.removeHomes()
}
