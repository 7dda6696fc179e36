// Names for parts of the generated types.

import type { ToPage, WireEvent } from "../shapes.js";

export type Frame = Extract<ToPage, { type: "frame" }>;
export type Prompt = Extract<WireEvent, { type: "prompt" }>;
export type Hint = Extract<WireEvent, { type: "hint" }>;
export type Next = Extract<WireEvent, { type: "next" }>;
export type Who = Extract<WireEvent, { type: "who" }>;
export type SectionStandings = Extract<WireEvent, { type: "section_standings" }>;
