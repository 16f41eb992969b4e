import { z } from 'zod';
import { confirmed, nothing } from './common.ts';

export const backendState = z.strictObject({
  name: z.string(),
  model: z.string(),
  weak: z.boolean(),
  confidential: z.strictObject({ allowed: z.boolean(), why: z.string() }),
  problem: z.string().nullable(),
});

/** In these two, an empty string is a key that the file does not have. */
const backendForm = z.strictObject({
  name: z.string().min(1),
  plugin: z.string(),
  url: z.string(),
  model: z.string(),
  modelFile: z.string(),
  locality: z.string(),
  concurrency: z.string(),
  /** Null where the owner has not said, and an exam may. */
  weak: z.boolean().nullable(),
  /** The model that an exam found weak. Empty where `weak` is the owner's word. */
  weakModel: z.string(),
  allowListed: z.boolean(),
  /** The owner's confirmation that LM Studio's LM Link is off on this server. */
  lmLinkDisabled: z.boolean(),
});
const routeForm = z.strictObject({
  backend: z.string(),
  fallback: z.array(z.string()),
  escalate: z.string(),
  minConfidence: z.string(),
});

const settingsForm = z.strictObject({
  /** Names the state of the file that the form was filled from. */
  revision: z.string(),
  backends: z.array(backendForm),
  route: routeForm,
});

export const settingsChannels = {
  readSettings: {
    input: nothing,
    output: z.strictObject({ file: z.string(), builtIn: z.string(), form: settingsForm }),
  },
  saveSettings: { input: settingsForm, output: confirmed },
  testBackend: { input: z.strictObject({ form: settingsForm, name: z.string() }), output: backendState },
  chooseModelFile: { input: nothing, output: z.string().nullable() },
  /** Examines a saved backend, and marks it weak if it fails and the owner has not said. */
  examine: { input: z.strictObject({ name: z.string() }), output: z.strictObject({ markedWeak: z.boolean() }) },
  examResult: {
    input: z.strictObject({ name: z.string() }),
    output: z.strictObject({ passed: z.boolean(), summary: z.string(), weak: z.boolean() }).nullable(),
  },
};

export type BackendState = z.output<typeof backendState>;
export type BackendForm = z.output<typeof backendForm>;
export type RouteForm = z.output<typeof routeForm>;
export type SettingsForm = z.output<typeof settingsForm>;
