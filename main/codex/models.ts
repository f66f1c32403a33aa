import * as z from 'zod/mini'

/** What Codex assumes for a model that is not in its catalog. */
const FALLBACK_WINDOW_TOKENS = 272_000

const number = z.optional(z.nullable(z.number()))

export const ModelCatalog = z.object({
  client_version: z.optional(z.nullable(z.string())),
  models: z.array(
    z.object({
      slug: z.string(),
      display_name: z.optional(z.string()),
      visibility: z.optional(z.string()),
      priority: number,
      context_window: number,
      max_context_window: number,
      include_apps_usage_instructions: z.optional(z.boolean()),
      include_plugin_usage_instructions: z.optional(z.boolean()),
      base_instructions: z.optional(z.nullable(z.string())),
      model_messages: z.optional(
        z.nullable(z.object({ instructions_template: z.optional(z.nullable(z.string())) })),
      ),
    }),
  ),
})
export type Model = z.infer<typeof ModelCatalog>['models'][number]

/** As Codex does, a suffixed or `vendor/` slug gets the row that it starts with. */
export function modelFor(models: readonly Model[], slug: string): Model | undefined {
  const longestPrefixOf = (name: string): Model | undefined =>
    models
      .filter((model) => name.startsWith(model.slug))
      .sort((a, b) => b.slug.length - a.slug.length)[0]
  return longestPrefixOf(slug) ?? longestPrefixOf(slug.slice(slug.indexOf('/') + 1))
}

/** The models that Codex offers, its default first. */
export function listedModels(models: readonly Model[]): Model[] {
  return models
    .filter((model) => (model.visibility ?? 'list') === 'list')
    .sort((a, b) => (a.priority ?? 0) - (b.priority ?? 0))
}

export function windowOf(model: Model | undefined, configured: unknown): number {
  if (typeof configured !== 'number')
    return model?.context_window ?? model?.max_context_window ?? FALLBACK_WINDOW_TOKENS
  return Math.min(configured, model?.max_context_window ?? configured)
}
