// Reaching into tabs, and the sites for which "As I type" is on.

/** @typedef {typeof import("./content/main.js").hunaccent} Calls */

/**
 * Call a function of `content/main.js` in a tab's frames, as far as we may enter them.
 * @param {chrome.scripting.InjectionTarget} target
 * @param {keyof Calls} name
 * @param {unknown[]} values
 * @returns {Promise<unknown[]>}
 */
export async function callIn(target, name, ...values) {
  await chrome.scripting.executeScript({ target, files: ["/content.js"] });
  const answers = await chrome.scripting.executeScript({
    target,
    func: (/** @type {string} */ name, /** @type {unknown[]} */ values) =>
      Reflect.get(globalThis, "hunaccent")?.[name](...values),
    args: [name, values],
  });
  return answers.map((answer) => answer?.result);
}

/**
 * The permission for a site is its switch, so nothing else is stored.
 * @param {string | undefined} address
 */
export function permissionFor(address = "") {
  const url = URL.canParse(address) ? new URL(address) : null;
  return url && /^https?:$/.test(url.protocol)
    ? { origins: [`${url.protocol}//${url.hostname}/*`] }
    : null;
}
