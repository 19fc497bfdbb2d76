import { config } from "zod/v4/core";

// The content security policy forbids eval. This must run before any schema is declared.
config({ jitless: true });
