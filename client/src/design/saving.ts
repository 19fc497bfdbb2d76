/** The browser makes the name fit its file system. */
export function saveFile(file: Blob, name: string, extension: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
