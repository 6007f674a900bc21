/** What the wasm exports. The optional members are for this package and the stock page, and may change. */
export {};
