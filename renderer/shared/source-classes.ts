import type { SourceClass } from '../../main/api/types.ts'
import classes from '../../resources/source-classes.json'

export const SOURCE_CLASSES: Record<SourceClass, { name: string; rule: string }> = classes
