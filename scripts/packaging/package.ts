import { readFileSync, writeFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { parseArgs } from 'node:util';
import { extractFile, listPackage } from '@electron/asar';
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { build as runBuilder, type AfterPackContext } from 'electron-builder';
import { RUNTIME_FOLDER } from '../../src-main/desktop/model-runtime.ts';
import { build } from '../checkout.ts';
import { prepareElectron } from '../electron.ts';
import { ROOT, say } from '../processes.ts';
import { config, FUSES } from './builder-config.ts';
import { NODE_IS_PORTABLE, writeModelRuntime } from './model-runtime.ts';
import { noticeOf, noticeOfFolder, NOTICES, packageFolders } from './notices.ts';

/** Adds the packages that went into the archive or the model's runtime to the notices of the bundles. */
function writeNotices(resources: string, runtimePackages: readonly string[]): void {
  const archive = join(resources, 'app.asar');
  const paths = listPackage(archive, { isPack: false }).map((path) => path.slice(1).replaceAll('\\', '/'));
  const notices = packageFolders(paths).map((folder) =>
    noticeOf(
      paths.filter((path) => packageFolders([path])[0] === folder).map((path) => path.slice(folder.length + 1)),
      (file) => extractFile(archive, normalize(`${folder}/${file}`)).toString(),
    ),
  );
  const all = new Set([...notices, ...runtimePackages.map(noticeOfFolder)]);
  writeFileSync(join(resources, NOTICES), readFileSync(join(ROOT, 'out', NOTICES), 'utf8') + [...all].join(''));
}

function executableOf({ appOutDir, packager }: AfterPackContext): string {
  const name = packager.appInfo.productFilename;
  if (process.platform === 'darwin') return join(appOutDir, `${name}.app`, 'Contents', 'MacOS', name);
  return join(appOutDir, process.platform === 'win32' ? `${name}.exe` : `${config.linux?.executableName}`);
}

async function checkFuses(executable: string): Promise<void> {
  const wire = await getCurrentFuseWire(executable);
  for (const [fuse, wanted] of Object.entries(FUSES)) {
    const option = (fuse.charAt(0).toUpperCase() + fuse.slice(1)) as keyof typeof FuseV1Options;
    const state = wanted ? 'on' : 'off';
    if (wire[FuseV1Options[option]] !== (wanted ? FuseState.ENABLE : FuseState.DISABLE))
      throw new Error(`The fuse ${fuse} should be ${state} in ${executable}.`);
    say(`Fuse ${fuse}: ${state}`);
  }
}

/** Builds the desktop app for this platform into dist/. */
export async function packageApp(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { installers: { type: 'boolean' } } });
  if (values.installers && !NODE_IS_PORTABLE)
    throw new Error('An installer carries the Node that builds it. Run this with a Node from https://nodejs.org.');
  await build();
  // Installers never take the older Electron that stands in where the pinned one cannot be downloaded.
  if (!values.installers) await prepareElectron();
  let executable = '';
  await runBuilder({
    projectDir: ROOT,
    dir: !values.installers,
    publish: 'never',
    config: {
      ...config,
      electronDist: values.installers ? null : process.env.ELECTRON_OVERRIDE_DIST_PATH,
      async afterPack(context) {
        executable = executableOf(context);
        const resources = context.packager.getResourcesDir(context.appOutDir);
        writeNotices(resources, await writeModelRuntime(join(resources, RUNTIME_FOLDER)));
      },
    },
  });
  await checkFuses(executable);
  say(`Built ${executable}`);
  return 0;
}
