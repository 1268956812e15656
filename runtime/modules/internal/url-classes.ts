// The two global classes, as `node:url` exports them.

export const URL = $UrlConstructor;
export const URLSearchParams = $SearchParamsConstructor;
