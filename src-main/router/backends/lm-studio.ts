import { z } from 'zod';
import type { BackendSettings } from '../../config/config.ts';

/** The reply to `/api/v0/models`. */
export const lmStudioModels = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      arch: z.string().nullish().catch(null),
      quantization: z.string().nullish().catch(null),
      loaded_context_length: z.number().nullish().catch(null),
    }),
  ),
});

/**
 * Any one identifies LM Studio, so that it is still detected where a version or a gateway hides the others. Its API
 * does not say which device runs a model.
 */
const SIGNATURES = [
  // Its reply, with status 200, to a path that it does not have.
  z.object({ error: z.string().startsWith('Unexpected endpoint or method') }),
  // A list of models, in its own API or the OpenAI-style one.
  z
    .object({ data: z.array(z.unknown()) })
    .refine(({ data }) => data.some((entry) => modelSignature.safeParse(entry).success)),
];

const modelSignature = z.union([
  z.object({ compatibility_type: z.string() }),
  z.object({ state: z.enum(['loaded', 'not-loaded']) }),
  z.object({ loaded_context_length: z.number() }),
  z.object({ owned_by: z.string().regex(/^organization[_-]owner$/u) }),
]);

/** Why the server that sent `replies` may not see confidential text. Undefined unless LM Link could forward it. */
export function getLmLinkRefusal(
  { name, lmLinkDisabled }: BackendSettings,
  replies: readonly unknown[],
): string | undefined {
  const isLmStudio = replies.some((reply) => SIGNATURES.some((signature) => signature.safeParse(reply).success));
  if (!isLmStudio || lmLinkDisabled) return undefined;
  return (
    `"${name}" is LM Studio, whose LM Link can forward requests to another device. Run "lms link disable" there, ` +
    'then confirm that in Settings, or set lm_link_disabled = true on the backend.'
  );
}
