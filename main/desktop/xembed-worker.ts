import x11 from 'x11'
import { serveJob } from '../platform/worker.ts'

function isTraySelectionOwned(): Promise<boolean> {
  const { promise, resolve, reject } = Promise.withResolvers<boolean>()
  const client = x11.createClient({ shm: false, disableBigRequests: true }, (error) => {
    if (error) return reject(error)
    client.InternAtom(false, `_NET_SYSTEM_TRAY_S${client.screenNum}`, (error, atom) => {
      if (error) return reject(error)
      client.GetSelectionOwner(atom, (error, owner) => {
        client.terminate()
        resolve(!error && owner !== 0)
      })
    })
  })
  client.on('error', reject)
  return promise
}

void serveJob(isTraySelectionOwned)
