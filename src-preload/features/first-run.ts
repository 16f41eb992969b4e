import { z } from 'zod';
import { count, inProject, nothing } from './common.ts';

/** `secondsLeft` is for the items that wait, and `stale` counts verdicts from before an edit. */
const pilot = z.strictObject({ read: count, stale: count, secondsLeft: count.nullable() });

const exam = z.strictObject({ passed: z.boolean(), right: count, items: count, secondsAnItem: z.number() }).nullable();

/** `bytes` is what is still to be downloaded for the built-in model, and the size on disk for Ollama's. */
const offeredModel = z.strictObject({ name: z.string(), bytes: count.nullable(), exam });

export const firstRunChannels = {
  guidance: { input: inProject, output: z.strictObject({ sample: z.boolean(), pilot: pilot.nullable() }) },
  endPilot: { input: inProject, output: nothing },
  repeatPilot: { input: inProject, output: nothing },
  builtInModel: { input: nothing, output: offeredModel },
  /** `model` is the built-in backend's setting, and null for the default. None is selected while it has a model file. */
  listBuiltInModels: {
    input: nothing,
    output: z.array(offeredModel.extend({ model: z.string().nullable(), isSelected: z.boolean() })),
  },
  /** Asks the Ollama on this machine, so it is called only when the owner opens the chooser. */
  ollamaModels: { input: nothing, output: z.strictObject({ url: z.string(), models: z.array(offeredModel) }) },
};

export type Pilot = z.output<typeof pilot>;
export type OfferedModel = z.output<typeof offeredModel>;
