import { serve, type Port, type ServiceName, type StartChild } from '../src-main/platform/children.ts';
import { startChild } from './children.ts';

const SERVICES: Partial<Record<ServiceName, () => Promise<{ createService(): object }>>> = {
  reader: () => import('../src-main/sources/reader-service.ts'),
  screener: () => import('../src-main/screen/screener-service.ts'),
  learner: () => import('../src-main/learner/learner-service.ts'),
};

/** Runs the reader, screener and learner in this process, for tests that would otherwise fork hundreds of them. */
export const startInProcessChild: StartChild = (service) => {
  const loadService = SERVICES[service];
  if (!loadService) return startChild(service);
  const { port1, port2 } = new MessageChannel();
  const wrapPort = (port: typeof port1): Port => ({
    post: (message) => port.postMessage(message),
    onMessage: (listener) => void port.on('message', listener),
  });
  serve(
    wrapPort(port2),
    loadService().then((module) => module.createService()),
  );
  return { ...wrapPort(port1), onExit: (listener) => void port1.once('close', listener), kill: () => port1.close() };
};
