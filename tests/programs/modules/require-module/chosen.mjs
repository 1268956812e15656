const value = ["the whole export"];
export { value as "module.exports" };
