const [major, minor] = process.versions.node.split('.').map(Number)

/** The native SQLite module crashes Node 20, and zstd arrived in 22.15. */
export const nodeIsSupported = major > 22 || (major === 22 && minor >= 15)
