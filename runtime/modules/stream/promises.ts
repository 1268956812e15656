// `node:stream/promises`.

import { finished as whenFinished, isStream, type FinishedOptions } from "../internal/finished.ts";
import { runPipeline } from "../internal/pipeline.ts";

export function pipeline(...stages: any[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const hasOptions =
      typeof last === "object" && !isStream(last) && !last?.[Symbol.iterator] && !last?.[Symbol.asyncIterator];
    const options = hasOptions ? stages.pop() : undefined;
    runPipeline(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  });
}

export function finished(stream: unknown, options?: FinishedOptions & { cleanup?: boolean }): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = whenFinished(stream, options, (error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

export default { finished, pipeline };
