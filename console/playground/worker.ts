import { JOBS, type JobName, type Reply } from './jobs.ts';

const reply = (message: Reply<JobName>): void => postMessage(message);

addEventListener('message', ({ data: { name, input } }: MessageEvent<{ name: JobName; input: never }>) => {
  let told = 0;
  function onProgress(progress: number): void {
    if (progress < told + 0.02) return;
    told = progress;
    reply({ progress });
  }
  try {
    reply({ output: JOBS[name](input, onProgress) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
});
