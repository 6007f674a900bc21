/** Asking for a match on a server that has many, and what it tells of them. */
export {};
