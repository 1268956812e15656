// `node:stream/consumers`: all that a stream gives, as one value.

type Chunks = AsyncIterable<string | Uint8Array>;

export async function buffer(stream: Chunks): Promise<Buffer> {
  const chunks = [];
  for await (const chunk of stream) chunks.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
  return Buffer.concat(chunks);
}

export async function bytes(stream: Chunks): Promise<Uint8Array> {
  return new Uint8Array(await buffer(stream));
}

export async function arrayBuffer(stream: Chunks): Promise<ArrayBufferLike> {
  return (await bytes(stream)).buffer;
}

export async function text(stream: Chunks): Promise<string> {
  const decoded = (await buffer(stream)).toString();
  return decoded.startsWith("\uFEFF") ? decoded.slice(1) : decoded;
}

export async function json(stream: Chunks): Promise<unknown> {
  return JSON.parse(await text(stream));
}

export default { arrayBuffer, buffer, bytes, json, text };
