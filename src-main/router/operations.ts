import { z } from 'zod';
import type { ChatReply } from './backend.ts';
import type { Question, Scores, ScoringRequest } from './interface.ts';
import { confidenceOf, validate, type Checked } from './validate.ts';

/** What the router does with one set of fenced parts. Privacy, budget, cache, monitor and ledger apply to every kind. */
export interface Operation<Result> {
  readonly question: Question<unknown>;
  /** What follows the fences in each request. */
  readonly suffixes: readonly string[];
  readonly schema: Record<string, unknown>;
  /** `send` sends the request with the suffix at `index`. */
  run(send: (index: number) => Promise<ChatReply>): Promise<Checked<Result>>;
}

const CHOICE = z.object({ answer: z.enum(['Yes', 'No']) });
/** Also the score of a bare Yes or No, from a server that gives no token probabilities. */
const MAX_LOG_ODDS = 12;

function toJsonSchema(shape: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(shape);
  return schema;
}

/** A confidence from token probabilities replaces the one that the model wrote. */
function validateReply<Answer>(shape: z.ZodType<Answer>, { text, certainty }: ChatReply): Checked<Answer> {
  const checked = validate(shape, text);
  const isMeasured = 'answer' in checked && certainty !== undefined && confidenceOf(checked.answer) !== undefined;
  return isMeasured ? { answer: { ...checked.answer, confidence: certainty } } : checked;
}

export function createGeneration<Answer>(question: Question<Answer>): Operation<Answer> {
  const { answer: shape } = question.analyzer;
  return {
    question,
    suffixes: [''],
    schema: toJsonSchema(shape),
    run: async (send) => validateReply(shape, await send(0)),
  };
}

/**
 * Asks each question in turn, and reads its log-odds from the probabilities of Yes and No. The analyzer's own fields
 * are optional in the schema. A reply that holds those, and no measurable choice, is the result as it stands.
 */
export function createScoring<Answer>(request: ScoringRequest<Answer>): Operation<Scores | Answer> {
  const choiceSchema = toJsonSchema(CHOICE);
  const properties = { ...choiceSchema.properties, ...toJsonSchema(request.analyzer.answer).properties };
  return {
    question: request,
    suffixes: request.questions,
    schema: { ...choiceSchema, properties },
    async run(send) {
      const logOdds: number[] = [];
      for (const index of request.questions.keys()) {
        const reply = await send(index);
        const choice = validate(CHOICE, reply.text);
        if ('fault' in choice || reply.certainty === undefined) {
          const stated = validateReply(request.analyzer.answer, reply);
          if ('answer' in stated || 'fault' in choice) return stated;
        }
        const { certainty = 1 } = reply;
        const magnitude = Math.max(-MAX_LOG_ODDS, Math.min(MAX_LOG_ODDS, Math.log(certainty / (1 - certainty))));
        logOdds.push(choice.answer.answer === 'Yes' ? magnitude : -magnitude);
      }
      return { answer: { logOdds, confidence: request.computeConfidence(logOdds) } };
    },
  };
}
