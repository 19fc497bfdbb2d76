import { refuse } from "@affray/shared/refusal";

export const unauthorized = refuse(
  "unauthorized",
  "That link opens no table here. It may have been replaced; ask the GM for a new one.",
);

export const unavailable = refuse(
  "unavailable",
  "The table cannot be saved or reached just now. Try again in a moment.",
);
