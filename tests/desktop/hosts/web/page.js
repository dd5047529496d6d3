// Runs the server's commands, and posts each answer with the request for the next.
import { editors } from "./editors.js";

const [line, password] = document.querySelectorAll("input");
let editor;
let sent = [];

// As chat programs do.
line.onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) {
    sent.push(line.value);
    line.value = "";
  }
};

const commands = {
  show(name) {
    const place = document.createElement(name === "textarea" ? name : "div");
    document.querySelector("main").replaceChildren(place);
    editor = editors[name](place);
  },
  fill(content) {
    [line.value, password.value, sent] = ["", "", []];
    editor.fill(content);
  },
  select: (start, end) => editor.select(start, end),
  text: () => editor.text(),
  formatted: () => JSON.stringify((editor.formatted ?? editor.text)()),
  focus: (name) => document.getElementById(name).focus(),
  fields: () => ({ line: line.value, password: password.value, sent }),
  is_active: () => document.hasFocus(),
  run: (script) => new Function(script)(),
};

for (let body = ""; ; ) {
  // Esc, or a change of network, breaks a request off.
  const request = fetch("/", { method: "POST", body }).then((reply) => reply.json());
  const [command, ...values] = await request.catch(() => []);
  body = "";
  if (!command) continue;
  try {
    body = JSON.stringify({ value: await commands[command](...values) });
  } catch (error) {
    body = JSON.stringify({ error: String(error) });
  }
}
