/** Runs in the page, and with plain selectors, because Playwright's own would hold the renderer. */
export async function perform({ steps, patienceMs = 120_000 }) {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
  const find = (selector, words) =>
    document
      .querySelectorAll(selector)
      .values()
      .find((it) => !words || new RegExp(words, 's').test(it.ariaLabel ?? it.textContent.trim()))
  const start = performance.now()
  async function until(look, what) {
    while (!look()) {
      if (performance.now() - start > patienceMs) throw new Error(`Gave up waiting for: ${what}`)
      await frame()
    }
    return look()
  }
  const fire = (element, event) => element.dispatchEvent(event)
  const bubbles = true
  const actsOn = {
    type: (it, value) => fire(Object.assign(it, { value }), new Event('input', { bubbles })),
    choose: (it, selectedIndex) =>
      fire(Object.assign(it, { selectedIndex }), new Event('change', { bubbles })),
    key: (it, key) => fire(it, new KeyboardEvent('keydown', { key, ctrlKey: true, bubbles })),
    scroll: (it, share) => (it.scrollTop = it.scrollHeight * share),
    'pick the download'(it) {
      const picked = new DataTransfer()
      picked.items.add(new File([globalThis.lastDownload], 'picked'))
      fire(Object.assign(it, { files: picked.files }), new Event('change', { bubbles }))
    },
    paste(it, text) {
      const clipboardData = new DataTransfer()
      clipboardData.setData('text/plain', text)
      fire(it, new ClipboardEvent('paste', { clipboardData, bubbles }))
    },
  }
  let downloads = 0
  const { createObjectURL } = URL
  URL.createObjectURL = (file) => ++downloads && createObjectURL((globalThis.lastDownload = file))
  await frame()
  for (const step of steps) {
    const [verb, selector, value] = step
    if (verb === 'download') await until(() => downloads > 0, step)
    else if (verb === 'gone') await until(() => !find(selector, value), step)
    else if (verb === 'click if there') find(selector, value)?.click()
    else if (actsOn[verb]) actsOn[verb](await until(() => find(selector), step), value)
    else {
      const element = await until(() => find(selector, value), step)
      if (verb === 'click') element.click()
    }
    if (verb !== 'see') await frame()
  }
  await until(() => !find('[aria-busy=true], progress'), 'the end of the work')
  URL.createObjectURL = createObjectURL
  return performance.now() - start
}

export function noteLongTasks() {
  const tasks = (globalThis.longTasks = [])
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' })
}

export function holdPage(ms) {
  return new Promise((done) =>
    setTimeout(() => {
      const end = performance.now() + ms
      while (performance.now() <= end);
      done()
    }),
  )
}
