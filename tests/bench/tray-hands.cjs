// Loaded into Electron before the app or the floor: does what the tray suite asks, and answers.
const { once } = process.getBuiltinModule('events')
const { app, BrowserWindow } = process.getBuiltinModule('module').createRequire(__filename)(
  'electron',
)

const PAINTED_AT = `new Promise((resolve) => new PerformanceObserver((list) =>
  resolve(performance.timeOrigin + list.getEntries()[0].startTime)).observe({ type: 'element', buffered: true }))`

const window = () => BrowserWindow.getAllWindows()[0]

const hands = {
  /** From the event that does what the tray's Open does, to the paint of the marked element. */
  async open() {
    const start = Date.now()
    app.emit('activate')
    return (await window().webContents.executeJavaScript(PAINTED_AT)) - start
  },
  async close() {
    const closed = once(window(), 'closed')
    window().close()
    await closed
  },
  /** As the page calls. Only a failure comes back, so that no large answer crosses again. */
  call: (...call) =>
    window().webContents.executeJavaScript(
      `codexLayers.call(...${JSON.stringify(call)}).then((reply) => reply.error)`,
    ),
}

process.on('message', async ([name, ...args]) =>
  process.send({ answer: await hands[name](...args) }),
)
