// Opens and saves files.

/** @param {string} name @param {string} type @param {string} text */
export function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A browser may ask first where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {string} svg */
export const savePicture = (name, svg) => save(`${name}.svg`, "image/svg+xml", svg);

/**
 * Unlike `File.text`, a reader follows a byte-order mark.
 * @param {File} file @returns {Promise<string>}
 */
export function read(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
