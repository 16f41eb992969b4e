import type { Configuration } from 'electron-builder';

// Each platform's package is built on that platform, since npm installs only its native libraries.
const { platform, arch } = process;

export const FUSES = {
  runAsNode: false,
  enableNodeOptionsEnvironmentVariable: false,
  enableNodeCliInspectArguments: false,
  grantFileProtocolExtraPrivileges: false,
  onlyLoadAppFromAsar: true,
  enableEmbeddedAsarIntegrityValidation: true,
  enableCookieEncryption: true,
};

export const config: Configuration = {
  appId: 'app.winnow.desktop',
  copyright: 'Copyright © The Winnow authors',
  artifactName: '${productName}-${version}-${os}-${arch}.${ext}',
  icon: 'resources/icon.png',
  directories: { output: 'dist', buildResources: 'resources' },
  electronLanguages: ['en', 'en-US'],
  electronFuses: { ...FUSES, resetAdHocDarwinSignature: true },
  // Every native module is a prebuilt Node-API library, which Electron loads as it is.
  npmRebuild: false,
  publish: null,
  extraResources: ['LICENSE'],
  files: [
    'out/{main,preload,renderer,bin}/**',
    'resources/sample/**',
    '!**/*.{map,d.mts,d.cts}',
    '!**/node_modules/@napi-rs/canvas*/**',
    // These go in the model's runtime instead.
    '!**/node_modules/{node-llama-cpp,@node-llama-cpp,@reflink}/**',
    '!**/node_modules/better-sqlite3/{deps,src}/**',
    `!**/node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)`,
    '!**/node_modules/pdfjs-dist/{build,web,types,image_decoders,legacy/web,legacy/image_decoders}/**',
    '!**/node_modules/pdfjs-dist/legacy/build/*.{min,sandbox}.mjs',
  ],
  // Only native libraries leave the archive, so its integrity check covers all the JavaScript that Electron runs.
  asar: { smartUnpack: false },
  asarUnpack: ['**/*.node', 'out/bin/**'],
  mac: { target: 'dmg', category: 'public.app-category.productivity' },
  win: { target: 'nsis' },
  // Not AppImage, whose launcher turns Chromium's sandbox off where user namespaces are restricted.
  linux: {
    target: ['deb', 'tar.gz'],
    executableName: 'winnow-desktop',
    category: 'Office',
    maintainer: 'The Winnow authors',
  },
  // The bundled Node links libatomic. Setting `depends` would replace electron-builder's list instead of extending it.
  deb: { fpm: ['--depends', 'libatomic1'] },
};
