// A chat page for the extension's tests. It shows one editor, whose text Enter or a button sends.
import { createElement, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { createEditor, Node as SlateNode, Transforms } from "slate";
import { withHistory } from "slate-history";
import { Editable, ReactEditor, Slate, withReact } from "slate-react";
import { editors } from "./editors.js";

function editable(place) {
  place.contentEditable = "true";
  place.style.whiteSpace = "normal";
  function point(offset) {
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); offset -= node.nodeValue.length) {
      if (offset <= node.nodeValue.length) return [node, offset];
      const blockOf = (it) => it?.parentElement.closest("h1, p, div");
      if (blockOf(walker.nextNode()) !== blockOf(node)) offset -= 1;
      walker.currentNode = node;
    }
    return [place, 0];
  }
  return {
    fill: ({ html }) => (place.innerHTML = html),
    select(start, end) {
      place.focus();
      const [[anchor, from], [focus, to]] = [point(start), point(end)];
      getSelection().setBaseAndExtent(anchor, from, focus, to);
    },
    text: () => place.innerText.replaceAll("\xa0", " ").replace(/\n+/g, "\n").replace(/\n$/, ""),
    formatted: () => place.innerHTML,
  };
}

function react(place) {
  let value, setValue;
  function Controlled() {
    [value, setValue] = useState("");
    return createElement("input", { value, onChange: (event) => setValue(event.target.value) });
  }
  flushSync(() => createRoot(place).render(createElement(Controlled)));
  return {
    ...editors.textarea(place.firstChild),
    fill: ({ text }) => flushSync(() => setValue(text)),
    text: () => value,
  };
}

function slate(place) {
  const editor = withHistory(withReact(createEditor()));
  const paragraphs = (text) => text.split("\n").map((line) => ({ children: [{ text: line }] }));
  const text = () => editor.children.map(SlateNode.string).join("\n");
  const point = (offset) => {
    const lines = text().slice(0, offset).split("\n");
    return { path: [lines.length - 1, 0], offset: lines.at(-1).length };
  };
  const properties = { editor, initialValue: paragraphs(""), children: createElement(Editable) };
  flushSync(() => createRoot(place).render(createElement(Slate, properties)));
  return {
    fill({ text }) {
      Transforms.deselect(editor);
      editor.children = paragraphs(text);
      editor.history = { undos: [], redos: [] };
      flushSync(() => editor.onChange());
    },
    select(start, end) {
      Transforms.select(editor, { anchor: point(start), focus: point(end) });
      ReactEditor.focus(editor);
    },
    text,
  };
}

const main = document.querySelector("main");
const chat = {
  editor: null,
  sent: [],
  enterSends: true,
  keysTaken: 0,
  show(name, html = "", text = "") {
    const place = document.createElement(name === "textarea" ? name : "div");
    main.replaceChildren(place);
    chat.editor = { ...editors, editable, react, slate }[name](place);
    chat.sent = [];
    chat.fill(html, text);
  },
  fill(html, text) {
    chat.editor.fill({ html: html || "<p><br></p>", text });
    chat.editor.select(text.length, text.length);
  },
  formatted: () => JSON.stringify((chat.editor.formatted ?? chat.editor.text)()),
  send() {
    chat.sent.push(chat.editor.text());
    chat.fill("", "");
  },
};

document.querySelector("button").onclick = chat.send;
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !event.isTrusted) chat.keysTaken++;
  if (event.key === "Enter" && !event.shiftKey && chat.enterSends) {
    event.preventDefault();
    event.stopPropagation();
    chat.send();
  }
}, true);
Object.assign(window, { chat });
