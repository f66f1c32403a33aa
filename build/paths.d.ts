export const root: string
export const outFolder: string
