import { FileBox } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BackendForm } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { report } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Field, Toggle } from '../ui/fields.tsx';

const PLUGINS = [
  ['ollama', 'Ollama'],
  ['openai', 'OpenAI-compatible server'],
  ['embedded', 'A model file on this machine'],
] as const;

const LOCALITIES = [
  ['', 'Not stated: counts as hosted'],
  ['local', 'On this machine'],
  ['lan', 'On my network'],
  ['hosted', 'Hosted: it passes text on'],
] as const;

const STRENGTHS = [
  [null, 'Let the exam decide'],
  [true, 'Weak'],
  [false, 'Strong'],
] as const;

export const BLANK_BACKEND = {
  url: '',
  model: '',
  modelFile: '',
  locality: '',
  concurrency: '',
  weak: null,
  weakModel: '',
  allowListed: false,
  lmLinkDisabled: false,
};

interface Props {
  backend: BackendForm;
  onChange: (change: Partial<BackendForm>) => void;
}

function ServerFields({ backend, onChange }: Props): ReactNode {
  const example = backend.plugin === 'ollama' ? 'http://127.0.0.1:11434' : 'http://127.0.0.1:8080/v1';
  return (
    <>
      <Field
        label="Address"
        placeholder={example}
        value={backend.url}
        onChange={(url) => onChange({ url, lmLinkDisabled: false })}
      />
      <Field
        label="Model"
        placeholder="As the server names it"
        value={backend.model}
        onChange={(model) => onChange({ model })}
      />
      <Choice
        label="Where it runs"
        options={LOCALITIES}
        value={backend.locality}
        onChange={(locality) => onChange({ locality, allowListed: false })}
      />
      <Field
        label="Requests at once"
        placeholder="1"
        value={backend.concurrency}
        onChange={(concurrency) => onChange({ concurrency })}
      />
    </>
  );
}

function ModelFile({ backend, onChange }: Props): ReactNode {
  async function choose(): Promise<void> {
    const modelFile = await api.chooseModelFile();
    if (modelFile) onChange({ modelFile, model: '' });
  }
  return (
    <div className="row">
      <Button icon={FileBox} onPress={() => void choose().catch(report)}>
        Choose a GGUF file
      </Button>
      <span className="faint clip">
        {backend.modelFile || `Without one, ${backend.model || 'the default model'} is used.`}
      </span>
    </div>
  );
}

export function BackendFields({ backend, onChange }: Props): ReactNode {
  const embedded = backend.plugin === 'embedded';
  function changeKind(plugin: string): void {
    onChange(plugin === 'embedded' ? { ...BLANK_BACKEND, plugin } : { plugin, modelFile: '', lmLinkDisabled: false });
  }
  return (
    <>
      <div className="columns">
        <Choice label="Kind" options={PLUGINS} value={backend.plugin} onChange={changeKind} />
        {!embedded && <ServerFields backend={backend} onChange={onChange} />}
        <Choice
          label="Strength"
          hint="A weak model’s scores count for less."
          options={STRENGTHS}
          value={backend.weak}
          onChange={(weak) => onChange({ weak, weakModel: '' })}
        />
      </div>
      {embedded && <ModelFile backend={backend} onChange={onChange} />}
      {backend.plugin === 'openai' && ['local', 'lan'].includes(backend.locality) && (
        <Toggle
          label="LM Link is off"
          hint="Only for LM Studio, whose LM Link can pass requests to another device. Run “lms link disable” first. Until you confirm this, LM Studio gets no confidential items."
          value={backend.lmLinkDisabled}
          onChange={(lmLinkDisabled) => onChange({ lmLinkDisabled })}
        />
      )}
      {backend.locality === 'lan' && (
        <Toggle
          label="Allow confidential items"
          hint="Puts it on the LAN allow-list. Do so only for a machine that you trust."
          value={backend.allowListed}
          onChange={(allowListed) => onChange({ allowListed })}
        />
      )}
    </>
  );
}
