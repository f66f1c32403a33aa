export const electronFlags: readonly string[]
export function hasDisplay(): boolean
export function installedElectron(): string | undefined
/** The installed binary, else one download attempt with a deadline. */
export function obtainElectron(): { path: string } | { path?: undefined; reason: string }
