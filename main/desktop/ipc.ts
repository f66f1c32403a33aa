import type { IpcMainEvent, IpcMainInvokeEvent, WebContents } from 'electron'
import type { App, Connection, Reply } from '../api/protocol.ts'
import { channels } from './channels.ts'
import { PAGE_ORIGIN } from './session.ts'

const REFUSAL: Reply = {
  ok: false,
  error: { code: 'foreign-sender', message: "Only the app's own page may call it." },
}

/** Answers the calls of one window's page, with a new connection each time that it loads. */
export function serveCalls(contents: WebContents, app: App): void {
  let connection: Connection | undefined

  const isOurPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame === contents.mainFrame && senderFrame.origin === PAGE_ORIGIN

  function disconnect() {
    connection?.close()
    connection = undefined
  }

  contents.ipc.on(channels.connect, (event) => {
    if (!isOurPage(event)) return
    disconnect()
    connection = app.connect(
      (announcement) => contents.send(channels.announce, announcement),
      'page',
    )
  })
  contents.ipc.handle(channels.call, async (event, name: unknown, input: unknown) =>
    JSON.stringify(connection && isOurPage(event) ? await connection.call(name, input) : REFUSAL),
  )
  contents.on('render-process-gone', disconnect)
  contents.once('destroyed', disconnect)
}
