import { z } from 'zod';

const property = z.object({
  type: z.unknown().optional(),
  enum: z.array(z.string()).optional(),
  minLength: z.number().optional(),
  maxLength: z.number().optional(),
});

export type AnswerField = z.infer<typeof property> & { readonly name: string; readonly isRequired: boolean };

/** The properties of a flat JSON schema, in the order to be answered. */
export function answerFields(schema: Record<string, unknown>): AnswerField[] {
  const properties = z.record(z.string(), property).parse(schema.properties);
  const required = z.array(z.string()).optional().parse(schema.required);
  return Object.entries(properties).map(([name, field]) => ({
    ...field,
    name,
    isRequired: required?.includes(name) ?? true,
  }));
}

/** The field that `certainty` is about: the first that offers a choice. */
export function decidingField(fields: readonly AnswerField[]): AnswerField | undefined {
  return fields.find((field) => field.enum !== undefined && field.enum.length > 1);
}
