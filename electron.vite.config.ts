import { cpSync, rmSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { bundleNotices } from './scripts/packaging/notices.ts';

/**
 * onnxruntime-node is bundled because, as a dependency, its install script would download CUDA libraries and fail the
 * install where it cannot. Its code looks for this platform's native library in ../bin.
 */
const onnxLibrary: Plugin = {
  name: 'onnx-library',
  writeBundle() {
    const folder = `bin/napi-v6/${process.platform}/${process.arch}`;
    // Removed first, since writing over a library crashes a Winnow that has it loaded.
    rmSync('out/bin', { recursive: true, force: true });
    cpSync(`node_modules/onnxruntime-node/${folder}`, `out/${folder}`, { recursive: true });
  },
};
const notices = bundleNotices();
/** The Node inside Electron 41, the oldest that runs the desktop bundle. */
const ELECTRON_NODE_TARGET = 'node24';

export default defineConfig({
  main: {
    plugins: [onnxLibrary, notices],
    build: {
      target: ELECTRON_NODE_TARGET,
      rolldownOptions: {
        input: {
          desktop: 'src-main/desktop/main.ts',
          cli: 'src-main/cli/main.ts',
          child: 'src-main/app/child.ts',
        },
        // Shared chunks sit beside the entries, so `import.meta.dirname` is the same folder in every module.
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    plugins: [notices],
    build: {
      target: ELECTRON_NODE_TARGET,
      // A sandboxed preload can neither be a module nor require a package.
      externalizeDeps: false,
      rolldownOptions: {
        input: { bridge: 'src-preload/bridge.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react(), notices],
    build: {
      target: 'chrome146',
      minify: true,
      // It loads from disk, where size costs little.
      chunkSizeWarningLimit: 2000,
      // The content security policy allows no data: URL.
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
});
