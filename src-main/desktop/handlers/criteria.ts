import type { Flip, HandlersOf, criteriaChannels } from '../../../src-preload/contract.ts';
import { LIMITS } from '../../../src-preload/features/common.ts';
import { defaultInstructions, getProject, judgeAgain, saveBrief, staleItems } from '../../app/projects.ts';
import { findRowEvidence, listRuleResults } from '../../app/rules.ts';
import { tryText } from '../../app/try.ts';
import { briefVersions, previewEdit, secondsToJudge, type Comparison } from '../../app/workbench.ts';
import type { ModelVerdict } from '../../domain/judgement.ts';
import { findingsView, standingView } from '../previews.ts';
import type { Context } from './context.ts';
import { briefView } from './overview.ts';

function answerView({ verdict, reason, alarm }: ModelVerdict): Flip['after'] {
  return {
    verdict,
    reason: alarm ? 'The monitor raised an alarm, so the reason is withheld.' : reason.preview(LIMITS.title),
  };
}

function flipView({ item, decision, before, after }: Comparison): Flip {
  return {
    id: item.id,
    title: item.title.preview(LIMITS.line),
    decision,
    before: answerView(before),
    after: answerView(after),
  };
}

export function criteriaHandlers({ winnow, jobs, signal }: Context): HandlersOf<typeof criteriaChannels> {
  return {
    defaultInstructions: () => defaultInstructions(winnow),
    saveBrief: ({ projectId, brief }) => void saveBrief(winnow, projectId, brief),
    briefVersions: ({ projectId }) =>
      briefVersions(winnow, projectId).map(({ version, savedAt, ...brief }) => ({
        version,
        savedAt,
        brief: briefView(brief),
      })),

    previewEdit: ({ projectId, brief, size }) =>
      jobs.run('flips', async (stop, onProgress) => {
        const preview = await previewEdit(winnow, projectId, brief, { size, signal: stop, onProgress });
        return { ...preview, flips: preview.flips.map(flipView) };
      }),
    previewEditProgress: () => jobs.progressOf('flips'),

    staleVerdicts({ projectId }) {
      const count = staleItems(winnow, projectId).length;
      return { count, seconds: secondsToJudge(winnow, projectId, count) };
    },
    redoStale: ({ projectId }) => judgeAgain(winnow, projectId, staleItems(winnow, projectId)),

    async tryText({ projectId, brief, text }) {
      const trial = { text, brief, signal, confidential: getProject(winnow, projectId).confidential };
      const result = await tryText(winnow, trial);
      const row = { ...result, item: result.record };
      return {
        standing: standingView(result),
        ruleResults: listRuleResults(row),
        evidence: findRowEvidence(row)?.text.preview(LIMITS.title) ?? null,
        findings: findingsView(result.record, result.findings),
        request: result.request,
        tokensIn: result.tokensIn,
        tokensOut: result.tokensOut,
        seconds: result.seconds,
      };
    },
  };
}
