import type { firstRunChannels, HandlersOf, OfferedModel, Pilot } from '../../../src-preload/contract.ts';
import { passedExam } from '../../app/exam.ts';
import { builtInModel, builtInModels, ollamaModels, type ModelChoice } from '../../app/model-choices.ts';
import { getProject, judgeAgain, staleItems, updateProject } from '../../app/projects.ts';
import { pilotFigures } from '../../app/workbench.ts';
import { sampleProject } from '../first-run.ts';
import type { Context } from './context.ts';

function offered({ name, bytes, exam }: ModelChoice): OfferedModel {
  if (!exam) return { name, bytes, exam };
  const { score, items, secondsAnItem } = exam;
  return { name, bytes, exam: { passed: passedExam(exam), right: Math.round(score * items), items, secondsAnItem } };
}

export function firstRunHandlers({ winnow, sorter, signal }: Context): HandlersOf<typeof firstRunChannels> {
  /** Null unless a pilot has ended and waits for the owner's word. */
  function pilotOf(projectId: number): Pilot | null {
    const { pilot, noModel } = getProject(winnow, projectId);
    if (!pilot || noModel) return null;
    const { outcome, error, progress } = sorter.status;
    if (error || outcome?.ended !== 'pilot' || (progress?.phase === 'judging' && progress.total > 0)) return null;
    return pilotFigures(winnow, projectId);
  }

  return {
    guidance: ({ projectId }) => ({ sample: sampleProject(winnow) === projectId, pilot: pilotOf(projectId) }),
    endPilot: ({ projectId }) => void updateProject(winnow, projectId, { pilot: false }),
    repeatPilot: ({ projectId }) => judgeAgain(winnow, projectId, staleItems(winnow, projectId)),
    builtInModel: () => offered(builtInModel(winnow)),
    listBuiltInModels: () =>
      builtInModels(winnow).map((choice) => ({
        ...offered(choice),
        model: choice.model,
        isSelected: choice.isSelected,
      })),
    async ollamaModels() {
      const { url, models } = await ollamaModels(winnow, signal);
      return { url, models: models.map(offered) };
    },
  };
}
