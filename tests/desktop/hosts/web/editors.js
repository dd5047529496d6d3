// Each editor as it comes, behind the same few calls. Offsets count in `text()`.
import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { $generateNodesFromDOM } from "@lexical/html";
import { HeadingNode, registerRichText } from "@lexical/rich-text";
import { EditorView as CodeView, basicSetup } from "codemirror";
import { $createRangeSelection, $getRoot, $isElementNode, $setSelection, createEditor } from "lexical";
import { exampleSetup } from "prosemirror-example-setup";
import { DOMParser as ProseParser } from "prosemirror-model";
import { schema } from "prosemirror-schema-basic";
import { EditorState, TextSelection } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";

const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

function textarea(area) {
  return {
    fill: ({ text }) => (area.value = text),
    select(start, end) {
      area.focus();
      area.setSelectionRange(start, end);
    },
    text: () => area.value,
  };
}

function quill(place) {
  const editor = new Quill(place);
  return {
    fill({ html }) {
      editor.setContents(editor.clipboard.convert({ html }));
      editor.history.clear();
    },
    select: (start, end) => editor.setSelection(start, end - start),
    text: () => editor.getText().slice(0, -1),
    formatted: () => editor.getContents(),
  };
}

function prosemirror(place) {
  const stateOf = (html) =>
    EditorState.create({
      doc: ProseParser.fromSchema(schema).parse(parsed(html).body, { preserveWhitespace: true }),
      plugins: exampleSetup({ schema, menuBar: false }),
    });
  const view = new EditorView(place, { state: stateOf("") });
  const text = () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n");
  // A paragraph's opening and its end take a position each.
  const position = (offset) => offset + text().slice(0, offset).split("\n").length;
  return {
    fill: ({ html }) => view.updateState(stateOf(html)),
    select(start, end) {
      const { doc, tr } = view.state;
      view.dispatch(tr.setSelection(TextSelection.create(doc, position(start), position(end))));
      view.focus();
    },
    text,
    formatted: () => view.state.doc,
  };
}

function lexical(place) {
  const editor = createEditor({ namespace: "host", nodes: [HeadingNode] });
  place.contentEditable = "true";
  editor.setRootElement(place);
  registerRichText(editor);
  registerHistory(editor, createEmptyHistoryState(), 300);
  const update = (change) => editor.update(change, { discrete: true });
  function $moveTo(point, offset) {
    for (const block of $getRoot().getChildren().filter($isElementNode)) {
      if (block.isEmpty() && offset === 0) return point.set(block.getKey(), 0, "element");
      for (const node of block.getAllTextNodes()) {
        if (offset <= node.getTextContentSize()) return point.set(node.getKey(), offset, "text");
        offset -= node.getTextContentSize();
      }
      offset -= 1;
    }
  }
  return {
    fill: ({ html }) =>
      update(() => $getRoot().clear().append(...$generateNodesFromDOM(editor, parsed(html)))),
    select(start, end) {
      place.focus();
      update(() => {
        const selection = $createRangeSelection();
        $moveTo(selection.anchor, start);
        $moveTo(selection.focus, end);
        $setSelection(selection);
      });
    },
    text: () => editor.read(() => $getRoot().getChildren().map((it) => it.getTextContent()).join("\n")),
    formatted: () => editor.getEditorState(),
  };
}

function codemirror(parent) {
  const view = new CodeView({ parent, extensions: [basicSetup] });
  return {
    fill: ({ text }) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } }),
    select(anchor, head) {
      view.dispatch({ selection: { anchor, head } });
      view.focus();
    },
    text: () => view.state.doc.toString(),
  };
}

export const editors = { textarea, quill, prosemirror, lexical, codemirror };
