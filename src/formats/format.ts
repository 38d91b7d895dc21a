/** Formats whose text is extracted in a worker. */
export type DocumentFormat = 'pdf' | 'docx' | 'xlsx';

/** `text` is whatever may be plain text: only its bytes can tell. `binary` is never opened. */
export type Format = 'markdown' | 'canvas' | 'excalidraw' | 'csv' | DocumentFormat | 'text' | 'binary';

const EXTENSIONS: Record<Exclude<Format, 'text'>, string> = {
  markdown: 'md markdown',
  canvas: 'canvas',
  excalidraw: 'excalidraw',
  csv: 'csv tsv',
  xlsx: 'xlsx xlsm',
  docx: 'docx',
  pdf: 'pdf',
  // SVG is XML, but it is path data and base64 that nobody searches for.
  binary: `
    png jpg jpeg gif webp avif bmp ico icns tif tiff heic heif jxl svg svgz psd ai xcf cr2 nef arw dng
    mp3 m4a aac wav flac ogg oga opus wma aif aiff mid midi mp4 m4v mov avi mkv webm wmv flv mpg mpeg ogv 3gp
    zip gz tgz bz2 xz zst br lz4 7z rar tar jar war apk ipa dmg iso img deb rpm msi cab whl nupkg
    exe dll so dylib o a lib obj pdb class pyc pyo pyd wasm node bin rlib
    ttf otf ttc woff woff2 eot
    doc xls xlsb ppt pptx odt ods odp odg pages numbers epub mobi azw3 djvu
    db sqlite sqlite3 mdb accdb parquet feather npy npz pkl h5 onnx pt safetensors gguf
    blend glb fbx sketch ds_store`,
};

const FORMAT_BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, extensions]) =>
    extensions
      .trim()
      .split(/\s+/)
      .map((extension) => [extension, format as Format]),
  ),
);

/** In lower case and without its dot; empty if the last segment of `fileName` has none. */
export function extensionOf(fileName: string): string {
  const dot = fileName.lastIndexOf('.');
  if (dot === -1 || fileName.includes('/', dot) || fileName.includes('\\', dot)) return '';
  return fileName.slice(dot + 1).toLowerCase();
}

export function formatOf(fileName: string): Format {
  return FORMAT_BY_EXTENSION.get(extensionOf(fileName)) ?? 'text';
}

export function isDocumentFormat(format: Format): format is DocumentFormat {
  return format === 'pdf' || format === 'docx' || format === 'xlsx';
}
