// Which field has the focus, and whether it may be read. This looks at no text that was typed.

/** @typedef {"noField" | "notProse" | "drawn"} Refusal */

const CODE_EDITORS = ".cm-editor, .CodeMirror, .monaco-editor, .ace_editor, .xterm, pre, code";
const PROSE_INPUT_MODES = ["", "text", "search"];
const NOT_PROSE_AUTOCOMPLETE =
  /password|username|nickname|email|url|cc-|one-time-code|webauthn|transaction|\btel\b|impp/i;

// Matched against a field's names and labels, in lower case and without accents.
const SECRET =
  /passw|passphrase|\bpass\b|\bpwd\b|secret|token|\b(key|pin|otp|totp|2fa|mfa)\b|captcha|jelsz|jelmondat|kulcs\b|recovery|mnemonic/;
const CODE = /\b(code|sql|json|css|html|script|regex)\b|kod(ja|ot)?\b/;
const ACCOUNT =
  /\b(user|login|account|handle|nick)\b|user(name|id)|nickname|felhasznalo|azonosito|belepes|bejelentkez/;
const ADDRESS =
  /\be ?mail|\b(mail|url|uri|link|domain|host|slug|website|homepage|bcc)\b|recipient|cimzett|honlap|webcim|weboldal/;
const PAYMENT =
  /\b(cc|cvc|cvv|csc|iban|swift|bic)\b|\bcard|credit|payment|coupon|kartya|szamlasz|kupon/;
const SUBJECT = /subject|targy/;
const WHOLE_NAME = /^(to|cc|bcc|e ?mails?|urls?|recipients?|user ?name)$/;

/** A password stays one while "show password" makes its field a plain one. */
const passwords = new WeakSet();

/** The focused element, also inside shadow trees. */
export function focused() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isPlain(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/**
 * The focused field if it is one for prose, or else why it is left alone.
 * @returns {HTMLElement | Refusal}
 */
export function proseField() {
  const field = focused();
  if (!(field instanceof HTMLElement)) return "noField";
  if (field.closest(CODE_EDITORS)) return "notProse";
  if (field instanceof HTMLCanvasElement || ("editContext" in field && field.editContext))
    return "drawn";
  if (isPlain(field) ? field.readOnly : !field.isContentEditable) return "noField";
  if (!isForProse(field)) return "notProse";
  return isHidden(field) ? "drawn" : field;
}

/** @param {HTMLElement} field */
function isForProse(field) {
  const style = getComputedStyle(field);
  const isLine = field instanceof HTMLInputElement;
  if (isLine && field.type === "password") passwords.add(field);
  if (
    passwords.has(field) ||
    /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"))
  )
    return false;
  if (!PROSE_INPUT_MODES.includes(field.inputMode)) return false;
  if (NOT_PROSE_AUTOCOMPLETE.test(field.getAttribute("autocomplete") ?? "")) return false;
  if (
    field.getAttribute("spellcheck") === "false" &&
    /mono|courier|consolas/i.test(style.fontFamily)
  )
    return false;

  const names = [field.getAttribute("name"), field.id];
  if ([...names, field.ariaLabel].some((name) => WHOLE_NAME.test(plainWords([name])))) return false;
  // A larger field's label is often a sentence that merely mentions such things.
  if (!isLine) return ![SECRET, CODE].some((kind) => kind.test(plainWords(names)));
  if (!["text", "search"].includes(field.type) || isLogin(field)) return false;
  const labelledBy = (field.getAttribute("aria-labelledby") ?? "")
    .split(" ")
    .map((id) => document.getElementById(id));
  const labels = [...(field.labels ?? []), ...labelledBy].map((label) => label?.textContent);
  const words = plainWords([...names, ...labels, field.placeholder, field.ariaLabel, field.title]);
  const kinds = SUBJECT.test(words) ? [SECRET, PAYMENT] : [SECRET, CODE, ACCOUNT, ADDRESS, PAYMENT];
  return !kinds.some((kind) => kind.test(words)) && !/\w@\w|:\/\//.test(field.placeholder);
}

/**
 * The field before a password is a user name, whatever it is called.
 * @param {HTMLInputElement} field
 */
function isLogin(field) {
  const inputs = [.../** @type {ParentNode} */ (field.getRootNode()).querySelectorAll("input")];
  const next = inputs.slice(inputs.indexOf(field) + 1).find((input) => input.type !== "hidden");
  return (
    next !== undefined &&
    next.form === field.form &&
    (next.type === "password" || passwords.has(next))
  );
}

/**
 * `["userName", "Jelszó"]` is `"user name jelszo"`.
 * @param {(string | null | undefined)[]} texts
 */
function plainWords(texts) {
  const spaced = texts.join(" ").replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[\W_]+/g, " ")
    .toLowerCase();
}

/**
 * Editors that draw their own text take the keys through a field, or a frame, that cannot be seen.
 * @param {Element} element
 * @returns {boolean}
 */
function isHidden(element) {
  const view = element.ownerDocument.defaultView;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const isOffPage = right + (view?.scrollX ?? 0) < 0 || bottom + (view?.scrollY ?? 0) < -1000;
  const isTiny = isPlain(element)
    ? Math.min(width, height) < 3
    : height < 3 && element !== document.body;
  const isUnseen = isTiny || !element.checkVisibility({ opacityProperty: true });
  return isOffPage || isUnseen || (view?.frameElement ? isHidden(view.frameElement) : false);
}
