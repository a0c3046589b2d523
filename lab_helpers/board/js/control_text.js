// The marks in a control's commands and messages. They change no character, so a copy is exact.
import { h } from "./dom.js";

/** Flags stand out, and no line breaks inside one. */
export function command(text) {
  const parts = text.split(/((?<= )--?[a-z][\w=-]*(?= |$))/);
  return parts.map((part, index) => (index % 2 ? h("span.flag", null, part) : part));
}

/** `Backticks` mark code. */
export function prose(text) {
  const parts = text.split(/`([^`]*)`/);
  return parts.map((part, index) => (index % 2 ? h("code", null, part) : part));
}
