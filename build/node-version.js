const [major, minor] = process.versions.node.split('.').map(Number)

/** The native SQLite module crashes Node 20. zstd and the system's certificates came in 22.15 and 23.10. */
export const nodeIsSupported = major > 23 || minor >= { 22: 15, 23: 10 }[major]

export const oldestNode = major === 23 ? '23.10' : '22.15'
