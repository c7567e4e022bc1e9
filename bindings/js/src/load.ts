import { checkFields, fieldsOf } from "./check.js";
import { KerfError, mismatch } from "./error.js";
import { KERF_VERSION, owners, type KerfContext, type KerfContextDesc } from "./generated/api.js";
import { Runtime } from "./runtime.js";

export interface LoadOptions extends KerfContextDesc {
  /** The module, its bytes or its address. Default: `kerf.wasm` beside this file. */
  wasm?: WebAssembly.Module | BufferSource | URL | string | undefined;
}

let bundled: Promise<WebAssembly.Module> | undefined;

/** Makes an instance of Kerf with a memory of its own. The module is compiled only once. */
export async function loadKerf(options: LoadOptions = {}): Promise<KerfContext> {
  // It shows no fields, and would be taken for no options.
  if (options instanceof URL) throw mismatch("options", "an object such as { wasm }", options);
  checkFields(options, ["wasm", ...fieldsOf("KerfContextDesc")]);
  const { wasm, ...limits } = options;
  const module = await (wasm === undefined ? compileBundled() : compile(wasm));
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "kerf_version")) {
    throw new KerfError("badFile", "options.wasm is some other module than kerf.wasm");
  }
  const runtime = new Runtime(await WebAssembly.instantiate(module), owners);
  const version = runtime.invoke("kerf_version");
  if (version < KERF_VERSION) {
    throw new KerfError("unsupported", `kerf.wasm is version ${version}, older than ${KERF_VERSION}`);
  }
  return runtime.call("kerf_context_create", [limits]) as KerfContext;
}

function compileBundled(): Promise<WebAssembly.Module> {
  // Bundlers find the file by this very expression.
  bundled ??= compile(new URL("./kerf.wasm", import.meta.url)).catch((error: unknown) => {
    bundled = undefined;
    throw error;
  });
  return bundled;
}

async function compile(source: NonNullable<LoadOptions["wasm"]>): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const isAddress = typeof source === "string" || source instanceof URL;
  if (!isAddress && !ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer)) {
    throw mismatch("options.wasm", "a module, its bytes or its address", source);
  }
  const name = isAddress ? String(source).slice(0, 200) : "the given module";
  let bytes: BufferSource;
  try {
    bytes = isAddress ? await read(source) : source;
  } catch (cause) {
    throw new KerfError("io", `cannot read ${name}: ${String(cause)}`, { cause });
  }
  // Not streamed: that would need the server to send a certain content type.
  return WebAssembly.compile(bytes).catch((cause: unknown) => {
    const message = `${name} is no WebAssembly that runs here, where SIMD is needed: ${String(cause)}`;
    throw new KerfError("badFile", message, { cause });
  });
}

async function read(address: URL | string): Promise<BufferSource> {
  const isNode = "process" in globalThis && !("location" in globalThis);
  const isFile = String(address).startsWith("file:");
  if (isNode && (isFile || !/^(https?|data|blob):/.test(String(address)))) {
    // In a variable, so that bundlers leave it alone.
    const name = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
      readFile(path: URL | string): Promise<BufferSource>;
    };
    return files.readFile(isFile ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.arrayBuffer();
}
