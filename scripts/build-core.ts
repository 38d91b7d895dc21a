import asc from 'assemblyscript/asc';

/** Compiles `assembly/` to `dist/core.wasm`. */
export async function buildCore(): Promise<void> {
  const { error } = await asc.main(['--config', 'asconfig.json'], { stdout: process.stdout, stderr: process.stderr });
  if (error) throw error;
}
