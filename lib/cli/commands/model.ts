import { text } from 'node:stream/consumers'
import { validate } from '@/lib/core/validation'
import { modelSchema } from '@/lib/language-model/model-schemas'
import { getModel, removeModel, setModel } from '@/lib/language-model/model-settings'
import { PROVIDERS, type Provider } from '@/lib/language-model/providers'
import { chooseProject } from '../choose-project'
import type { Handler } from '../run-command'

interface ModelFlags {
  provider: Provider
  url?: string
  keyStdin?: boolean
}

export const setCommand: Handler<ModelFlags> = async ([name], options) => {
  const access = await chooseProject(options, 'model.configure')
  const url = options.url ?? (options.provider === 'anthropic' ? PROVIDERS.anthropic.url : '')
  const key = options.keyStdin ? await text(process.stdin) : ''
  await setModel(access, validate(modelSchema, { ...options, name, url, key }))
  const model = (await getModel(access))!
  const judging = model.judgesHits
    ? `So are its issues and their top entries, up to ${model.hitsPerDay} hits a day.`
    : 'It judges no hits, which takes --judges-hits.'
  return {
    json: model,
    text: `With --distiller model, conversations of ${access.project.key} are sent to ${model.name} at ${model.host}. ${judging}`,
  }
}

export const removeCommand: Handler = async (_args, options) => {
  const access = await chooseProject(options, 'model.configure')
  await removeModel(access)
  return {
    json: { project: access.project.key },
    text: `${access.project.key} has no language model.`,
  }
}
