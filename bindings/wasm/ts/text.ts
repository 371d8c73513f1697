/**
 * UTF-8 for the module's glue, by the language's own functions for URIs. The build puts these in place of the host's
 * classes, which jsdom and worklets lack.
 */

/** Each byte is an argument of a call, and those take room on the stack. */
const BYTES_AT_ONCE = 4096;

const percentEncoded = (byte: string): string => `%${byte.charCodeAt(0).toString(16)}`;
const byteOf = (_: string, digits: string): string => String.fromCharCode(parseInt(digits, 16));

/** @internal */
export class TextDecoder {
  decode(bytes = new Uint8Array()): string {
    let text = "";
    for (let first = 0; first < bytes.length; first += BYTES_AT_ONCE) {
      text += Reflect.apply(String.fromCharCode, null, bytes.subarray(first, first + BYTES_AT_ONCE)) as string;
    }
    return text.replace(/[\x80-\xff]+/g, (run) => decodeURIComponent(run.replace(/./g, percentEncoded)));
  }
}

/** @internal */
export class TextEncoder {
  encode(text: string): Uint8Array {
    const wellFormed = text.replace(/\p{Surrogate}/gu, "\ufffd");
    const bytes = wellFormed.replace(/\P{ASCII}{1,4096}/gu, (run) => encodeURIComponent(run).replace(/%(..)/g, byteOf));
    return new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
  }
}
