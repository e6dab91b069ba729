// Drift and what applies, on repositories whose write-ups are labelled.
import { inScratchInstallation } from '../scratch-installation'
import { readLabelledSets } from './labelled-sets'
import { printReplay } from './replay'
import { printApplying } from './score-applying'
import { printScores } from './score-drift'

const [part, labels, checkouts] = process.argv.slice(2) as [string, string, string]

await inScratchInstallation(() =>
  part === 'applies'
    ? printApplying(checkouts)
    : (part === 'replay' ? printReplay : printScores)(readLabelledSets(labels, checkouts)),
)
